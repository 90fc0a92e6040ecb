//! The words of a game with a friend.

use madang_play::{DamagedLink, Dismissal, Mismatch, Proposal, Refusal};

use crate::{
    i18n::pick,
    pages::omok::{self, tournament},
};

phrases! {
    friend = "친구", "Your friend", "友だち";
    name = "이름 (선택)", "Your name (optional)", "名前（任意）";
    clock = "시간 (분 + 수마다 더하는 초)", "Clock (minutes + seconds a move)", "持ち時間（分＋1手ごとの秒）";
    no_clock = "없음", "None", "なし";
    by_lot = "무작위", "Random", "おまかせ";
    more = "판 크기와 오프닝", "Board size and opening", "盤の大きさと開局規定";
    create = "대국 만들기", "Create a game", "対局を作る";
    online_meaning = "링크를 만들어 보내세요. 처음 여는 사람이 상대가 되고, 그다음 사람들은 구경합니다. 계정은 필요 없습니다.",
        "You get a link to send. The first person to open it plays you, and later ones watch. Nobody needs an account.",
        "リンクを作って送ります。最初に開いた人が相手になり、あとの人は観戦します。アカウントは要りません。";
    links_only = "대국 서버에 연결되어 있지 않아 링크를 주고받으며 둡니다. 한 수마다 친구에게 보낼 링크가 나옵니다.",
        "There is no game server to reach, so you play by links: each move gives you one to send to your friend.",
        "対局サーバーにつながらないため、リンクのやり取りで対局します。1手ごとに、友だちに送るリンクができます。";
    links_meaning = "둘 때마다 새 링크를 보내고, 친구가 보낸 링크를 여세요. 이미 보낸 수는 무르지 마세요.",
        "Send the new link after each of your turns, and open the one that comes back. Undo only what you have not sent.",
        "打つたびに新しいリンクを送り、返ってきたリンクを開いてください。送った手は戻さないでください。";
    your_games = "친구와의 대국", "Your games with friends", "友だちとの対局";
    forget = "목록에서 지우기", "Forget", "一覧から消す";
    really_forget = "이 대국을 지울까요?", "Forget this game?", "この対局を消しますか？";
    forgetting = "이 브라우저에서 내 자리가 없어집니다. 끝난 대국은 저장된 대국에 남습니다.",
        "This browser loses its seat in it. A finished game stays in Saved games.", "このブラウザの席がなくなります。終わった対局は、保存した対局に残ります。";
    invite = "이 링크를 친구에게 보내세요", "Send this link to your friend", "このリンクを友だちに送ってください";
    invite_watchers = "이 링크를 여는 사람은 구경하고 채팅을 읽을 수 있습니다", "Anyone who opens this link can watch, and read the chat", "このリンクを開いた人は、観戦してチャットを読めます";
    send_back = "이 링크를 친구에게 보내 주세요", "Now send this link to your friend", "次に、このリンクを友だちに送ってください";
    name_and_link = "내 이름과 관전 링크", "Your name, and the link", "名前と観戦リンク";
    connecting = "대국에 연결하는 중…", "Connecting to the game…", "対局に接続しています…";
    reconnecting = "연결이 끊겨 다시 연결하는 중입니다. 둔 수는 연결되면 전송됩니다.",
        "The connection is lost. Your move is sent as soon as it is back.", "接続が切れました。打った手は、つながり次第送られます。";
    waiting_for_friend = "친구를 기다리는 중", "Waiting for your friend", "友だちを待っています";
    waiting_for(name) = "{name} 차례", "{name} is to move", "{name}の番です";
    watching = "구경 중입니다", "You are watching", "観戦中です";
    watchers(count) = "· {count}명 구경 중", "· {count} watching", "· {count}人が観戦";
    away = "자리 비움", "Away", "離席中";
    say = "메시지", "Say something", "メッセージ";
    take_back = "무르기 요청", "Take back", "待った";
    offer_draw = "무승부 제안", "Offer a draw", "引き分けを提案";
    rematch = "한 판 더", "Rematch", "再戦";
    accept = "수락", "Accept", "受ける";
    decline = "거절", "Decline", "断る";
    withdraw = "취소", "Withdraw", "取り下げる";
    declined(name) = "{name}: 거절했습니다.", "{name} declined.", "{name}が断りました。";
    asks_draw(name) = "{name}: 무승부를 제안합니다.", "{name} offers a draw.", "{name}が引き分けを提案しています。";
    asks_take_back(name) = "{name}: 한 수 물러 달라고 합니다.", "{name} asks to take back a move.", "{name}が待ったを求めています。";
    asks_rematch(name) = "{name}: 색을 바꿔 한 판 더 두자고 합니다.", "{name} wants a rematch, with colours swapped.", "{name}が先後を替えての再戦を求めています。";
    draw_in_link = "다음에 보내는 링크에 무승부 제안이 담깁니다.", "Your offer of a draw goes with the next link that you send.", "次に送るリンクに、引き分けの提案が入ります。";
    draw_by_link(name) = "{name}: 무승부를 제안합니다. 수를 두면 거절한 것이 됩니다.",
        "{name} offers a draw. To decline it, make your move.", "{name}が引き分けを提案しています。打てば断ったことになります。";
    really_resign = "기권할까요?", "Resign this game?", "投了しますか？";
    resigning = "친구의 승리로 끝나며, 되돌릴 수 없습니다.", "Your friend wins, and that cannot be undone.", "友だちの勝ちになり、元に戻せません。";
    no_server = "이 사이트에는 대국 서버가 없고, 이 브라우저에도 그 대국이 없습니다. 친구에게 화면에 나온 링크를 보내 달라고 하세요.",
        "This site runs no game server, so that game cannot be reached. Ask your friend for the link that their page shows.",
        "このサイトには対局サーバーがないため、その対局を開けません。友だちの画面に出ているリンクを送ってもらってください。";
    no_storage = "브라우저 저장 공간이 막혀 있거나 가득 차서 자리를 보관할 수 없습니다.",
        "This browser's storage is blocked or full, so it cannot keep your seat.", "ブラウザの保存領域が使えないかいっぱいのため、席を保存できません。";
    no_randomness = "이 브라우저에서는 자리의 비밀값을 만들 수 없습니다.", "This browser cannot make a secret for your seat.", "このブラウザでは、席の秘密の値を作れません。";
    cut_off = "링크가 잘렸거나 손상되었습니다. 다시 보내 달라고 하세요.", "The link is cut off or damaged. Ask for it again.", "リンクが途中で切れているか、壊れています。もう一度送ってもらってください。";
    bad_step(number) = "링크의 {number}번째 수는 둘 수 없는 수입니다.", "Step {number} of the link cannot be played.", "リンクの{number}手目は打てない手です。";
    departs(number) = "이 링크는 {number}번째 수부터 내가 아는 대국과 달라서 받지 않았습니다.",
        "From step {number} on, that link is not your game, so it was not taken.", "そのリンクは{number}手目から手元の対局と違うため、受け付けませんでした。";
    played_elsewhere = "그 수를 다른 브라우저에서 직접 두었을 때만 받으세요.", "Take it only if you made that move yourself, in another browser.", "別のブラウザで自分がその手を打った場合だけ、受け取ってください。";
    take_anyway = "그래도 받기", "Take it anyway", "それでも受け取る";
    unknown_here = "이 브라우저는 이 대국을 처음 봅니다. 앞의 수가 맞는지 직접 확인하세요.",
        "This browser has not seen this game before, so check its earlier moves yourself.", "このブラウザでは初めての対局です。これまでの手は自分で確かめてください。";
}

pub fn asks(proposal: Proposal, name: String) -> String {
    match proposal {
        Proposal::Draw => asks_draw(name),
        Proposal::TakeBack => asks_take_back(name),
        Proposal::Rematch => asks_rematch(name),
    }
}

pub fn asked(proposal: Proposal) -> &'static str {
    match proposal {
        Proposal::Draw => {
            pick("무승부를 제안했습니다.", "You have offered a draw.", "引き分けを提案しました。")
        }
        Proposal::TakeBack => pick(
            "무르기를 요청했습니다.",
            "You have asked to take back your move.",
            "待ったを求めました。",
        ),
        Proposal::Rematch => pick(
            "한 판 더 두자고 했습니다.",
            "You have asked for a rematch.",
            "再戦を申し込みました。",
        ),
    }
}

pub fn refusal(refusal: Refusal) -> String {
    match refusal {
        Refusal::Breach(breach) => return tournament::breach(breach),
        Refusal::OutOfTurn => omok::words::out_of_turn(),
        Refusal::Watcher => pick(
            "두 자리가 모두 찼습니다. 구경만 할 수 있습니다.",
            "Both seats are taken, so you can only watch.",
            "席は二つとも埋まっているため、観戦だけできます。",
        ),
        Refusal::Alone => pick(
            "친구가 링크를 열면 시작됩니다.",
            "The game begins when your friend opens the link.",
            "友だちがリンクを開くと始まります。",
        ),
        Refusal::Backlog => pick(
            "연결될 때까지 기다려 주세요.",
            "Wait until the connection is back.",
            "接続が戻るまでお待ちください。",
        ),
        _ => pick(
            "그 사이에 대국이 바뀌어 처리하지 않았습니다.",
            "The game changed meanwhile, so that was not done.",
            "その間に対局が進んだため、実行しませんでした。",
        ),
    }
    .into()
}

pub fn dismissal(dismissal: Dismissal) -> &'static str {
    match dismissal {
        Dismissal::NoGame => pick(
            "서버에 그 대국이 없습니다. 오래 두지 않은 대국은 지워집니다.",
            "The server has no such game. One that is left idle is deleted.",
            "サーバーにその対局はありません。放置された対局は削除されます。",
        ),
        Dismissal::TooManyGames => pick(
            "오늘 만들 수 있는 대국 수를 다 썼습니다. 내일 다시 해 보세요.",
            "No more games can be created today. Try again tomorrow.",
            "今日はこれ以上対局を作れません。明日もう一度お試しください。",
        ),
        Dismissal::Crowded => pick(
            "이 대국에 연결된 사람이나 탭이 너무 많습니다.",
            "Too many people or tabs have this game open.",
            "この対局を開いている人やタブが多すぎます。",
        ),
        Dismissal::TooFast => pick(
            "너무 빨리 보내고 있습니다. 잠시 뒤 다시 연결합니다.",
            "You are sending too fast. The page reconnects in a moment.",
            "送信が速すぎます。少しあとに接続し直します。",
        ),
        _ => pick(
            "서버가 이 페이지의 메시지를 읽지 못했습니다. 새로고침해 주세요.",
            "The server cannot read this page's messages. Reload the page.",
            "サーバーがこのページのメッセージを読めません。再読み込みしてください。",
        ),
    }
}

pub fn damage(damage: DamagedLink) -> String {
    if let DamagedLink::Step(number) = damage { bad_step(number) } else { cut_off().into() }
}

pub fn mismatch(mismatch: Mismatch) -> String {
    match mismatch {
        Mismatch::Departs(number) => return departs(number),
        Mismatch::Old => pick(
            "예전 링크입니다. 판에는 지금의 대국이 나옵니다.",
            "That link is an older one. The board shows the game as it is now.",
            "古いリンクです。盤には今の対局を表示しています。",
        ),
        _ => pick(
            "이 링크는 내가 아는 대국에 이어지지 않아 받지 않았습니다.",
            "That link does not continue your game, so it was not taken.",
            "そのリンクは手元の対局の続きではないため、受け付けませんでした。",
        ),
    }
    .into()
}
