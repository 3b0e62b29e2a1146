"""Carries out what is typed in the QQ group."""

from dataclasses import dataclass

from app.formats.groups.commands import AskStatus, GiveAnswer, GroupCommand, Link
from app.formats.groups.onebot import GroupMessage
from app.live.rate_limits import Rate
from app.locales.language import Language, Message
from app.store import groups
from app.store.rows import GroupRow
from app.table.viewer import Role, Viewer
from app.web.groups.announcer import Announcer
from app.web.groups.answers import NotAnswered, give_answer
from app.web.groups.bots import Bot
from app.web.site import Site


@dataclass(frozen=True, slots=True)
class GroupCommands:
    site: Site
    announcer: Announcer
    bot: Bot

    async def obey(self, command: GroupCommand, message: GroupMessage) -> None:
        """Raises `RateLimited` if the group has had too many replies."""
        if not isinstance(command, Link) and message.group != self._group().qq_group:
            return
        reply: Message | None
        match command:
            case Link(code):
                reply = await self._link(code, message)
            case AskStatus():
                reply = self._status()
            case GiveAnswer():
                reply = await self._answer(command, message.sender)
        group = self._group()  # A GM's code may have just changed it.
        if reply and message.group == group.qq_group:
            self._count_reply()
            await self.bot.post(
                message.group, [message.sender], reply.say(Language(group.language))
            )

    def _group(self) -> GroupRow:
        return self.site.database.read(groups.of_campaign, self.bot.campaign)

    def _count_reply(self) -> None:
        self.site.rate_limiter.spend(Rate.COSTLY, f"bot {self.bot.campaign}")

    async def _link(self, code: str, message: GroupMessage) -> Message:
        """A code is used up in any group, since everyone there has now read it."""
        database, campaign, now = self.site.database, self.bot.campaign, self.site.registry.clock()
        member = None
        if database.read(groups.with_code, campaign, code, now):  # A wrong one costs no write.
            place = message.sender, message.group
            member = await database.write(groups.link, campaign, code, *place, now)
        if member is None:
            return Message("That code is wrong, used or too old. Get another on the Members page.")
        self.site.subscribers.wake(campaign)
        if member.role == Role.GM:
            return Message("This group is now linked. Type .sortie to see the battle.")
        return Message("You are now linked as %(name)s.", name=member.name)

    def _status(self) -> Message | None:
        in_play = self.announcer.battles_in_play(self.bot.campaign)
        if not in_play:
            return Message("No battle is under way.")
        self._count_reply()
        self.announcer.ask(in_play[0])
        return None

    async def _answer(self, typed: GiveAnswer, sender: int) -> Message | None:
        viewer = self._viewer(sender)
        if viewer is None:
            return Message("Link your QQ number first: get a code on the Members page.")
        if viewer.role is Role.SPECTATOR:
            return Message("A spectator can only watch.")
        in_play = map(self.site.registry.open, self.announcer.battles_in_play(viewer.campaign))
        try:
            self.announcer.ask(await give_answer(in_play, viewer, typed))
        except NotAnswered as refused:
            return refused.why
        return None

    def _viewer(self, sender: int) -> Viewer | None:
        read, campaign = self.site.database.read, self.bot.campaign
        linked = {number: member for member, number in read(groups.numbers, campaign).items()}
        person = self.site.people(campaign).get(linked.get(sender, ""))
        if person is None:
            return None
        role = Role.GM if person.is_gm else Role.PLAYER if person.is_player else Role.SPECTATOR
        return Viewer(person.id, campaign, role, Language(self._group().language))
