from games.service.routes import Responder


def page_middleware(get_response: Responder) -> Responder:
    return get_response
