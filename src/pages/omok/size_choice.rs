//! Choosing the size of a board. The squares come first, and other shapes fold away.

use leptos::prelude::*;
use madang_omok::Size;

use crate::ui::Choice;

mod words {
    phrases! {
        size = "판 크기", "Board size", "盤の大きさ";
        rectangle = "직사각형 판", "Rectangular board", "長方形の盤";
        columns = "가로", "Width", "横";
        rows = "세로", "Height", "縦";
    }
}

#[component]
pub fn SizeChoice(
    #[prop(into)] value: Signal<Size>,
    #[prop(into)] on_choose: Callback<Size>,
) -> impl IntoView {
    let squares = Size::all().map(|size| (size, size.to_string())).collect();
    let sides = || Size::all().map(|size| (size.lines(), size.to_string())).collect();
    let choose = move |columns, rows| {
        if let Ok(size) = Size::new(columns, rows) {
            on_choose.run(size);
        }
    };
    view! {
        <Choice legend=words::size() options=squares value on_choose=move |it| on_choose.run(it) />
        <details open=!value.get_untracked().is_square()>
            <summary>{words::rectangle()}</summary>
            <div class="stack">
                <Choice
                    legend=words::columns()
                    options=sides()
                    value=Signal::derive(move || value.get().columns())
                    on_choose=move |columns| choose(columns, value.get().rows())
                />
                <Choice
                    legend=words::rows()
                    options=sides()
                    value=Signal::derive(move || value.get().rows())
                    on_choose=move |rows| choose(value.get().columns(), rows)
                />
            </div>
        </details>
    }
}
