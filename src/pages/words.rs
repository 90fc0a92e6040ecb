//! The names of the screens.

use crate::{i18n::pick, route::Route, ui::Icon};

pub fn title(route: Route) -> &'static str {
    match route {
        Route::Home => pick("마당", "Madang", "マダン"),
        Route::Omok => pick("오목", "Omok", "五目並べ"),
        Route::Chat => pick("단체 대화", "Group chat", "グループチャット"),
        Route::Counsel => pick("상담", "Counsellor", "相談"),
        Route::Robot => pick("로봇", "Robot", "ロボット"),
        Route::Master => pick("보드게임", "Board games", "ボードゲーム"),
        Route::Score => pick("모델 성적표", "Scorecard", "モデルの成績表"),
        Route::Admin => pick("관리", "Admin", "管理"),
        Route::Study => pick("복기", "Review", "検討"),
        Route::Gallery => pick("컴포넌트 갤러리", "Component gallery", "コンポーネント一覧"),
        Route::Settings => pick("설정", "Settings", "設定"),
    }
}

pub const fn icon(route: Route) -> Icon {
    match route {
        Route::Home | Route::Omok | Route::Study => Icon::BOARD,
        Route::Chat => Icon::CHAT,
        Route::Counsel => Icon::CUP,
        Route::Robot => Icon::ROBOT,
        Route::Master => Icon::DIE,
        Route::Score => Icon::CHART,
        Route::Admin | Route::Gallery | Route::Settings => Icon::SETTINGS,
    }
}
