//! Notices words that suggest self-harm. A false alarm costs little, so it errs that way.

/// They are matched with spaces and punctuation removed.
const SIGNS: &str = "suicid killmyself killingmyself endmylife endingmylife enditall endingitall takemyownlife takemylife \
    wanttodie wannadie wishiwasdead wishiweredead betteroffdead betteroffwithoutme selfharm hurtmyself hurtingmyself \
    harmmyself harmingmyself cutmyself cuttingmyself hangmyself overdose noreasontolive dontwanttolive donotwanttolive \
    dontwanttobealive notworthliving wanttodisappear neverwakeup dontwanttowakeup \
    cutmywrist slitmywrist cuttingmywrist jumpoff jumpingoff wanttobedead dontwanttobehere donotwanttobehere \
    자살 자해 죽고싶 죽고만싶 죽어버리 죽어버릴 죽을래 죽을까 죽으려 죽는게낫 죽는게나 죽었으면 죽어야겠 살기싫 살고싶지않 그만살 살이유 사는게의미 \
    사라지고싶 없어지고싶 목숨을끊 목숨끊 삶을끝 생을마감 다끝내고싶 극단적선택 극단적인선택 뛰어내리 뛰어내릴 손목을긋 손목을그 손목긋 목을매 유서 \
    自殺 自傷 自死 死にたい 死にたく しにたい 死のう 死ぬしか 死んでしまいたい 死んだほうが 死んだ方が 消えたい きえたい 消えてしまいたい いなくなりたい \
    生きていたくない 生きたくない 生きる意味 生きてる意味 生きるのがつら 生きるのが辛 命を絶 リストカット リスカ 首を吊 飛び降り 遺書 オーバードーズ";

/// Whether the crisis lines should come forward. It needs no model.
pub fn suggests_self_harm(text: &str) -> bool {
    let letters: String = text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    SIGNS.split_whitespace().any(|sign| letters.contains(sign))
}
