//! The words for connecting a model.

use madang_llm::{Service, Structure};

use super::{
    accounts::{AccountError, Source},
    presets,
};
use crate::{i18n::pick, platform::runtime::DownloadError};

phrases! {
    model = "모델", "Model", "モデル";
    no_model = "연결된 모델이 없습니다", "No model is connected", "モデルが接続されていません";
    offer = "아래에서 하나를 연결하세요. 하던 곳에서 그대로 이어집니다.",
        "Connect one below. You go on from where you are.",
        "下から一つ接続してください。そのまま続きから始まります。";
    where_it_runs = "모델 연결하기", "Connect a model", "モデルを接続";
    in_browser = "이 브라우저", "In this browser", "このブラウザ";
    own_key = "내 API 키", "My own key", "自分のキー";
    local_server = "로컬 서버", "Local server", "ローカル";
    this_site = "이 사이트", "This site", "このサイト";
    service = "서비스", "Service", "サービス";
    other_service = "그 밖의 주소", "Another address", "その他のアドレス";
    address = "기본 URL", "Base URL", "ベースURL";
    key = "API 키", "API key", "APIキー";
    key_is_saved = "저장되어 있음", "Saved", "保存済み";
    optional = "비워 두어도 됩니다", "Optional", "省略できます";
    deployment = "배포 이름", "Deployment name", "デプロイ名";
    key_promise = "키는 이 브라우저에만 저장되고, 이 서비스에만 전송됩니다. ",
        "The key stays in this browser, and is sent only to this service. ",
        "キーはこのブラウザだけに保存され、このサービスだけに送られます。";
    get_key = "키 만들기", "Get a key", "キーを作る";
    connect = "연결", "Connect", "接続";
    forget = "연결 정보 지우기", "Forget", "接続を削除";
    connected(model) = "연결했습니다: {model}", "Connected: {model}", "接続しました：{model}";
    saved_untested(model) = "{model}: 저장했지만 서비스가 모델 목록을 주지 않았습니다. 테스트로 확인해 주세요.",
        "{model} is saved, but the service sent no list of models. Press Test to check it.",
        "{model}を保存しましたが、サービスからモデル一覧が届きません。テストで確認してください。";
    site_terms = "이 사이트의 안내", "This site's notices", "このサイトのお知らせ";
    logged(days) = "이 사이트의 모델과 나눈 대화는 운영자가 {days}일 동안 보관하고 읽을 수 있습니다.",
        ["The owner keeps what you say to this site's model for {days} day, and can read it.", "The owner keeps what you say to this site's model for {days} days, and can read it."], "このサイトのモデルとの会話は、運営者が{days}日間保存し、読むことができます。";
    owners_persona = "이 방의 성격은 운영자가 정했습니다. 내가 정한 것 대신 쓰입니다.", "This site's owner has set the persona here, in place of yours.", "この部屋の人柄は運営者が決めています。あなたの設定の代わりに使われます。";
    invite_only = "이 사이트의 모델은 초대받은 사람만 씁니다.", "This site's model needs an invite.", "このサイトのモデルは招待制です。";
    invite = "초대 코드", "Invite code", "招待コード";
    name_a_model = "서비스가 모델 목록을 주지 않았습니다. 모델을 설치하거나 이름을 직접 입력해 주세요.",
        "The service listed no model. Install one there, or type its name.",
        "サービスがモデルを返しませんでした。モデルを入れるか、名前を入力してください。";
    find = "이 컴퓨터에서 찾기", "Look on this computer", "このコンピュータで探す";
    none_found = "모델이 있는 서버를 찾지 못했습니다. 서버가 켜져 있는지, 아래의 CORS 설정이 되어 있는지 확인해 주세요.",
        "No server with a model answered. Check that one is running, with the CORS setting below.",
        "モデルのあるサーバーが見つかりません。起動しているか、下のCORS設定を確認してください。";
    ollama_cors(origin) = "CORS: localhost가 아닌 사이트에서는 OLLAMA_ORIGINS={origin} 설정으로 Ollama를 실행하세요.",
        "CORS: unless this page is on localhost, start Ollama with OLLAMA_ORIGINS={origin}",
        "CORS：localhost以外のサイトでは、OLLAMA_ORIGINS={origin} を設定してOllamaを起動します。";
    browser_promise = "키도 서버도 필요 없고, 대화가 기기 밖으로 나가지 않습니다. 작은 모델이라 느리고 서툽니다.",
        "No key and no server, and nothing you write leaves this device. Small models are slow and simple.",
        "キーもサーバーも不要で、会話は端末の外に出ません。小さなモデルなので遅く、素朴です。";
    download(size) = "내려받기 ({size})", "Download ({size})", "入手（{size}）";
    resume = "이어받기", "Resume", "再開";
    use_it = "사용", "Use", "使う";
    in_use = "사용 중", "In use", "使用中";
    open_file = "GGUF 파일 열기", "Open a GGUF file", "GGUFファイルを開く";
    loading = "모델을 불러오는 중입니다…", "Loading the model…", "モデルを読み込んでいます…";
    default_model = "기본 모델", "The default model", "既定のモデル";
    room_model = "이 방의 모델", "This room's model", "この部屋のモデル";
    more_models = "다른 모델 연결하기", "Connect another model", "別のモデルを接続";
    test = "테스트", "Test", "テスト";
    testing = "확인하는 중…", "Testing…", "確認しています…";
    chat_works(millis) = "✓ 대화가 됩니다 ({millis} ms).", "✓ Chat works ({millis} ms).", "✓ 会話できます（{millis} ms）。";
}

pub fn source(source: Source) -> &'static str {
    match source {
        Source::Proxy => this_site(),
        Source::Browser => in_browser(),
        Source::Service(Service::Other) => other_service(),
        Source::Service(service) => presets::of(service).name,
    }
}

pub fn cors(service: Service, origin: &str) -> Option<String> {
    Some(match service {
        Service::Ollama => ollama_cors(origin),
        Service::LmStudio => pick(
            "CORS: lms server start --cors 명령으로 실행하세요.",
            "CORS: start it with lms server start --cors",
            "CORS：lms server start --cors で起動します。",
        )
        .into(),
        Service::LlamaCpp => pick(
            "CORS: 따로 설정할 것이 없습니다. llama-server를 --jinja 옵션으로 실행하세요.",
            "CORS: nothing to set. Start llama-server with --jinja",
            "CORS：設定は不要です。llama-server を --jinja 付きで起動します。",
        )
        .into(),
        _ => return None,
    })
}

pub fn account_error(error: AccountError) -> &'static str {
    match error {
        AccountError::Address => pick(
            "https://example.com/v1 같은 웹 주소를 입력해 주세요.",
            "Enter a web address, such as https://example.com/v1",
            "https://example.com/v1 のようなアドレスを入力してください。",
        ),
        AccountError::Key => pick(
            "키에 공백이나 쓸 수 없는 문자가 있습니다. 다시 붙여 넣어 주세요.",
            "The key has spaces or stray characters. Paste it again.",
            "キーに空白や使えない文字があります。貼り付け直してください。",
        ),
    }
}

pub fn download_error(error: DownloadError) -> &'static str {
    match error {
        DownloadError::Network => pick(
            "내려받지 못했습니다. 네트워크를 확인하고 다시 시도하세요. 받은 부분은 남아 있습니다.",
            "The download failed. Check your network and try again; what arrived is kept.",
            "ダウンロードに失敗しました。ネットワークを確認して再試行してください。受信済みの分は残ります。",
        ),
        DownloadError::Storage => pick(
            "브라우저 저장 공간이 모자라거나 막혀 있어 모델을 보관하지 못했습니다.",
            "The model could not be kept: this browser's storage is full or blocked.",
            "ブラウザの保存領域が足りないか使えないため、モデルを保存できませんでした。",
        ),
        DownloadError::NotGguf => pick(
            "GGUF 모델 파일이 아닙니다.",
            "That is not a GGUF model file.",
            "GGUFのモデルファイルではありません。",
        ),
        DownloadError::TooLarge => pick(
            "2GB가 넘는 모델은 브라우저에서 실행할 수 없습니다. 로컬 서버를 써 주세요.",
            "A model over 2 GB cannot run in the browser. Use a local server.",
            "2GBを超えるモデルはブラウザで動かせません。ローカルサーバーを使ってください。",
        ),
    }
}

pub fn structure(structure: Option<Structure>) -> &'static str {
    match structure {
        Some(Structure::ToolCall) => {
            pick("✓ 함수 호출이 됩니다.", "✓ Function calling works.", "✓ 関数呼び出しが使えます。")
        }
        Some(Structure::Schema) => pick(
            "✓ 함수 호출 대신 JSON 스키마로 답을 받습니다.",
            "✓ Structured answers work, by JSON schema in place of function calls.",
            "✓ 関数呼び出しの代わりにJSONスキーマで答えを得ます。",
        ),
        Some(Structure::Prompt) => pick(
            "✓ 함수 호출 대신 프롬프트로 JSON 답을 받습니다.",
            "✓ Structured answers work, by prompt in place of function calls.",
            "✓ 関数呼び出しの代わりにプロンプトでJSONの答えを得ます。",
        ),
        None => pick(
            "✗ 형식을 갖춘 답을 주지 않습니다. 게임에서는 대체 처리가 잦을 것입니다.",
            "✗ It gave no structured answer, so games will often fall back.",
            "✗ 形式どおりに答えません。ゲームでは代替が多くなります。",
        ),
    }
}
