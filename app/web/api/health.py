"""For a container's health check."""

from fastapi import APIRouter

from app.store import campaigns
from app.web.site import TheSite

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health(site: TheSite) -> dict[str, str]:
    site.database.read(campaigns.any_exist)
    return {"status": "ok"}
