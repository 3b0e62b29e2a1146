"""A campaign's house rules, set through their page."""

from tests.drivers.forms import form_in


def house_rules_form(campaign):
    return form_in(campaign.gm.visitor().get(f"/c/{campaign.id}/house-rules"), "house-rules")


def set_house_rules(campaign, form=None, **switches):
    fields = form or house_rules_form(campaign)
    fields = fields | {key: str(value) for key, value in switches.items()}
    return campaign.gm.visitor().post(f"/c/{campaign.id}/house-rules", data=fields)
