"""Two machines that use every word between them, as values and as people write them."""

import pytest

from app.formats.machines import reading_of
from app.formats.problems import Problem
from app.locales.language import Language
from app.rules.dice import Pool
from app.rules.machines import Environment as In
from app.rules.machines import Machine, Size
from app.rules.weapons import AreaWeapon, Effect, Method, Shape, Weapon

SWORD = Weapon("热剑", Effect.PHYSICAL, Method.MELEE, (1, 1), Pool(100, 10), 9)
GUN = Weapon("速射炮", Effect.PHYSICAL, Method.SHOOTING, (1, 3), Pool(9, 8), 6, -2, 19, shots=3)
BITS = Weapon("飞刃", Effect.BEAM, Method.AWAKENING, (2, 6), Pool(20, 12), 30, ab=1, locks=2)
HERON = Machine(
    *("苍鹭２", 1250, 90, 17, 15, 19, 6),
    suited=(In.SPACE, In.GROUND),
    weapons=(SWORD, GUN, BITS),
    half_suited=(In.UNDERWATER,),
    shield=True,
    abilities=("热源探测",),
)
WHALE = Machine(
    *("白鲸", 4200, 210, 19, 14, 5, 3),
    suited=(In.AIR, In.SURFACE),
    weapons=(
        AreaWeapon("舰首炮", Shape.LINE, 7, 1100, 70),
        AreaWeapon("弹幕", Shape.RING, 2, 150, 20),
        AreaWeapon("鱼雷群", Shape.BLAST, 1, 320, 45, (3, 8)),
    ),
    size=Size.SHIP,
    weak_points=((0, 1), (3, 2)),
    life_support=False,
)

HERON_TEXT = """苍鹭２
HP：1250
EN：90
攻击力：17
防御力：15
机动力：19
移动力：6
适应：宇宙，地上
半适应：水中
特殊能力：盾牌，热源探测
热剑：实体格斗，1格，EN9，100D10
速射炮：实体射击，3格，9D8，EN6，AB-2，19CH，3连发
飞刃：光束觉醒，2～6格，20D12，EN30，AB+1，多重锁定2
"""
WHALE_TEXT = """白鲸
HP：4200
EN：210
攻击力：19
防御力：14
机动力：5
移动力：3
适应：空中，水上
半适应：无
特殊能力：母舰，无维生设备
弱点：(0,1)(3,2)
舰首炮：MAP直线7格，伤害1100，EN70
弹幕：MAP周围2格，伤害150，EN20
鱼雷群：MAP范围1格，3～8格，伤害320，EN45
"""
POST = f"{HERON_TEXT}\n{WHALE_TEXT}"

TABLE = """\
机体,HP,EN,攻击力,防御力,机动力,移动力,适应,半适应,特殊能力,弱点,武器,种类,射程,伤害,消耗EN,AB,CH,连发,多重锁定
苍鹭２,1250,90,17,15,19,6,宇宙、地上,水中,盾牌、热源探测,,热剑,实体格斗,1,100D10,9,,,,
,,,,,,,,,,,速射炮,实体射击,3,9D8,6,-2,19,3,
,,,,,,,,,,,飞刃,光束觉醒,2~6,20D12,30,1,,,2
白鲸,4200,210,19,14,5,3,空中、水上,无,母舰、无维生设备,"(0,1)(3,2)",舰首炮,MAP直线7格,,1100,70,,,,
,,,,,,,,,,,弹幕,MAP周围2格,,150,20,,,,
,,,,,,,,,,,鱼雷群,MAP范围1格,3~8,320,45,,,,
"""


def read(source):
    return reading_of(source.encode() if isinstance(source, str) else source).machines


def passed_over(source):
    reading = reading_of(source.encode() if isinstance(source, str) else source)
    return [(each.location.name.say(Language.EN), each.text) for each in reading.passed_over]


def refusal(source, language=Language.EN):
    with pytest.raises(Problem) as refused:
        read(source)
    return refused.value.message.say(language)


def swapped(text, *pairs):
    """With each `old, new` replaced, where every `old` must be there."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text
