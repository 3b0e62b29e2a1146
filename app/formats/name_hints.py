"""What a machine's name says of its drawing and its colours, in either language."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from app.rules.labels import Labels
from app.rules.machines import Machine, Paint, Size

_SILHOUETTE_WORDS = {
    "grunt": "扎古 渣古 杂兵 zaku grunt trooper",
    "guard": "吉姆 杰刚 守卫 守备 卫兵 gm jegan guard",
    "hero": "高达 高達 钢弹 鋼彈 敢达 gundam",
    "ace": "老虎 古夫 王牌 武士 gouf ace samurai",
    "lancer": "勇士 格鲁古古 骑士 枪兵 gelgoog gyan knight lancer",
    "hover": "大魔 德姆 dom hover",
    "sniper": "狙击 sniper",
    "cannon": "加农 炮击 炮兵 guncannon cannon artillery",
    "tank": "坦克 战车 戰車 自行火炮 tank guntank",
    "pod": "铁球 作业艇 救生舱 逃生舱 ball pod",
    "amphibious": "战蟹 龟霸 水陆 两栖 gogg acguy amphibian",
    "clawed": "魔蟹 z'gok zgok crab",
    "flyer": "多普 战机 戰機 战斗机 飞机 侦察机 无人机 dopp fighter jet plane drone",
    "bomber": "卡乌 轰炸机 运输机 gaw bomber",
    "large": "大扎姆 big-zam",
    "remote": "艾尔美斯 elmeth mobile-armor mobile-armour",
    "ship": "白色基地 舰 艦 船 航母 white-base ship battleship warship flagship carrier",
    "cruiser": "姆塞 巡洋舰 驱逐舰 护卫舰 musai cruiser destroyer frigate",
    "truck": "车 車 truck lorry van bus convoy ambulance trailer",
    "car": "装甲车 侦察车 指挥车 汽车 吉普 吉普车 car jeep apc",
    "helicopter": "直升机 直升機 直升飞机 helicopter chopper",
    "turret": "炮台 砲台 炮塔 砲塔 防空炮 高射炮 碉堡 turret emplacement pillbox bunker",
    "base": "基地 要塞 司令部 指挥部 指挥所 雷达站 哨站 工厂 仓库 机库 "
    "base fort fortress hq headquarters radar outpost factory depot hangar",
    "building": "建筑 楼 医院 学校 民居 研究所 电站 building tower house hospital school lab",
}
_FIT_FOR_A_SHIP = {"ship", "cruiser", "bomber", "remote", "tank", "turret", "base", "building"}

_PAINT_WORDS: dict[str, str] = {
    Paint.WHITE: "白 雪 white snow",
    Paint.IVORY: "象牙 ivory",
    Paint.GREY: "灰 银 銀 grey gray silver",
    Paint.BLACK: "黑 夜 暗 black night dark shadow",
    Paint.RED: "红 紅 赤 绯 朱 夏亚 王牌 red crimson scarlet char ace",
    Paint.PINK: "粉 粉红 桃 樱 pink",
    Paint.ORANGE: "橙 橘 orange",
    Paint.GOLD: "金色 黄 黃 gold golden yellow",
    Paint.SAND: "沙漠 沙色 desert sand",
    Paint.OLIVE: "橄榄 军绿 丛林 olive jungle",
    Paint.GREEN: "绿 綠 翠 green",
    Paint.TEAL: "青 碧 teal cyan",
    Paint.BLUE: "蓝 藍 苍 blue azure",
    Paint.VIOLET: "紫 violet purple",
}


def apparent_silhouette(machine: Machine) -> str | None:
    """The silhouette that the sheet names, or else one that fits its name. It reads no figure."""
    if machine.silhouette in _SILHOUETTE_WORDS:
        return machine.silhouette
    hints = _hints(machine.name, machine.labels, "silhouette")
    if machine.size is Size.SHIP:
        hints = tuple(hint for hint in hints if hint in _FIT_FOR_A_SHIP)
    # A name ends in what the thing is: a tank factory is no tank.
    return hints[-1] if hints else None


def apparent_paint(machine: Machine) -> Paint | None:
    """The paint that the sheet names, or else the first colour in its name."""
    if machine.paint:
        return machine.paint
    hints = _hints(machine.name, machine.labels, "paint")
    return Paint(hints[0]) if hints else None


def _pattern(words: Mapping[str, str]) -> re.Pattern[str]:
    """A group for each hint. An English word must stand alone, or "ace" would be in "space"."""

    def spelled(word: str) -> str:
        return f"(?<![a-z]){word.replace('-', '[ -]?')}s?(?![a-z])" if word.isascii() else word

    groups = (
        f"(?P<{hint}>{'|'.join(map(spelled, sorted(listed.split(), key=len, reverse=True)))})"
        for hint, listed in words.items()
    )
    return re.compile("|".join(groups))


# By name, since a pattern is slow to hash.
_PATTERNS = {"silhouette": _pattern(_SILHOUETTE_WORDS), "paint": _pattern(_PAINT_WORDS)}


@lru_cache(maxsize=1024)
def _hints(name: str, labels: Labels, kind: str) -> tuple[str, ...]:
    """The hints in the name, in order, or else those of the first label that has any."""
    for text in (name, *dict(labels).values()):
        matches = _PATTERNS[kind].finditer(unicodedata.normalize("NFKC", text).casefold())
        if hints := tuple(str(match.lastgroup) for match in matches):
            return hints
    return ()
