"""Compares two OpenAPI schemas for changes that would break a program written against the older."""


def _resolved(schema, node):
    while "$ref" in node or len(node.get("allOf", ())) == 1:
        target = (
            node["allOf"][0]
            if "allOf" in node
            else schema["components"]["schemas"][node["$ref"].split("/")[-1]]
        )
        node = {key: value for key, value in node.items() if key not in ("$ref", "allOf")} | target
    return node


def _parameters(operation):
    """As one object, which can be compared like a body."""
    listed = operation.get("parameters", [])
    properties = {each["name"]: each["schema"] for each in listed}
    return {"properties": properties, "required": [each["name"] for each in listed if each.get("required")]}


def broken_promises(old, new):
    found, compared = [], set()

    def compare(then, now, where, *, is_sent):
        # A plan's branch holds branches.
        if "$ref" in then:
            if (pair := (then["$ref"], str(now), is_sent)) in compared:
                return
            compared.add(pair)
        then, now = _resolved(old, then), _resolved(new, now)
        # What had no type may be given the one that it always had to have.
        if not then:
            return
        # What a client sends may only widen, and what it reads may only narrow.
        narrow, wide = (then, now) if is_sent else (now, then)
        faults = {
            "changed type": then.get("type") != now.get("type"),
            "changed whether it may be null": narrow.get("nullable") and not wide.get("nullable"),
            "changed what is required": set(wide.get("required", ())) - set(narrow.get("required", ())),
            "lost a value": "enum" in now and set(then.get("enum", ())) - set(now["enum"]),
            "has a tighter limit": is_sent
            and any(
                sign * now[limit] < sign * then.get(limit, sign * float("inf"))
                for limit, sign in (("maximum", 1), ("maxLength", 1), ("maxItems", 1), ("minimum", -1))
                if limit in now
            ),
        }
        found.extend(f"{where} {fault}" for fault, is_so in faults.items() if is_so)
        for name, inner in then.get("properties", {}).items():
            if name in now.get("properties", {}):
                compare(inner, now["properties"][name], f"{where}.{name}", is_sent=is_sent)
            else:
                found.append(f"{where}.{name} is gone")
        if "items" in then:
            compare(then["items"], now.get("items", {}), f"{where}[]", is_sent=is_sent)

    def compare_content(then, now, where, *, is_sent):
        for media, content in then.get("content", {}).items():
            compare(
                content["schema"],
                now.get("content", {}).get(media, {}).get("schema", {}),
                where,
                is_sent=is_sent,
            )

    for path, operations in old["paths"].items():
        for method, then in operations.items():
            where, now = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            if now is None:
                found.append(f"{where} is gone")
                continue
            compare(_parameters(then), _parameters(now), f"{where} query", is_sent=True)
            compare_content(
                then.get("requestBody", {}), now.get("requestBody", {}), f"{where} body", is_sent=True
            )
            for status, response in then["responses"].items():
                if status not in now["responses"]:
                    found.append(f"{where} no longer answers {status}")
                else:
                    compare_content(response, now["responses"][status], f"{where} {status}", is_sent=False)
    return found
