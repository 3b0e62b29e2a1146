"""For a container's health check."""

from fastapi import APIRouter

from app.store import campaigns
from app.web.site import TheSite

router = APIRouter()


@router.get("/healthz")
@router.head("/healthz", include_in_schema=False)
async def health(site: TheSite) -> dict[str, str]:
    site.database.read(campaigns.any_exist)
    return {"status": "ok"}
