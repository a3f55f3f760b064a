from games.play.api import exports, finding, playing, private, studying

urlpatterns = [
    *playing.urlpatterns,
    *finding.urlpatterns,
    *private.urlpatterns,
    *exports.urlpatterns,
    *studying.urlpatterns,
]
