use super::*;

fn form(name: &str, address: &str, key: &str) -> AccountForm {
    AccountForm {
        service: Service::Other,
        name: name.into(),
        address: address.into(),
        key: key.into(),
    }
}

fn connect(accounts: &mut Accounts, form: &AccountForm, model: &str) -> ModelId {
    let mut account = accounts.draft(form, None).unwrap();
    account.put_first(model);
    let model = accounts.store(account);
    accounts.choose("", model.clone());
    model.unwrap()
}

#[test]
fn a_key_goes_to_its_own_address_only() {
    let mut accounts = Accounts::default();
    connect(&mut accounts, &form("", "a.example", " Bearer sk-secret\n"), "m");
    for edited in [None, accounts.all().first()] {
        let key_for = |address| accounts.draft(&form("", address, ""), edited).unwrap().key;
        assert_eq!(key_for("https://a.example/v1"), Key::new("sk-secret"));
        assert!(key_for("b.example").is_empty());
    }
    assert_eq!(accounts.draft(&form("", "a.example", "“sk”"), None), Err(AccountError::Key));
}

#[test]
fn a_service_has_any_number_of_accounts_and_each_its_own_name() {
    let mut accounts = Accounts::default();
    for (name, address, key) in [
        ("", "a.example", "one"),
        ("", "a.example", "two"),
        ("Work", "b.example", "one"),
        ("", "a.example/v1/", "one"),
    ] {
        let model = connect(&mut accounts, &form(name, address, key), "m");
        assert_eq!(accounts.owner(&model).unwrap().key, Key::new(key));
    }
    let titles: Vec<_> = accounts.all().iter().map(Account::title).collect();
    assert_eq!(titles, ["a.example", "a.example 2", "Work"]);
}

#[test]
fn forgetting_one_falls_back_to_another() {
    let mut accounts = Accounts::default();
    let first = connect(&mut accounts, &form("", "a.example", "one"), "m");
    let second = connect(&mut accounts, &form("", "b.example", "two"), "n");
    accounts.choose("room", Some(second.clone()));
    accounts.set_context_length(&second, Some(9000));
    accounts.forget(&accounts.all()[1].clone());
    assert_eq!((accounts.choice(""), accounts.choice("room")), (Some(&first), None));
    accounts.forget(&accounts.all()[0].clone());
    assert_eq!(accounts, Accounts { next_number: 2, ..Accounts::default() });
}

#[test]
fn a_new_key_keeps_the_accounts_models() {
    let mut accounts = Accounts::default();
    let typed = connect(&mut accounts, &form("", "a.example", "old"), "m");
    connect(&mut accounts, &form("", "a.example", ""), "n");
    let edited = accounts.draft(&form("", "a.example", "new"), accounts.owner(&typed)).unwrap();
    assert_eq!((edited.key, edited.models), (Key::new("new"), vec!["n".into(), "m".into()]));
}

#[test]
fn released_connections_open_whole() {
    let released = r#"{
        "accounts": [
            { "service": "ollama", "address": "http://localhost/v1", "key": "", "models": ["embed", "q"] },
            { "service": "other", "address": "https://a.example/v1", "key": "sk-1", "models": ["l", "m", "n"] }
        ],
        "choices": {
            "": { "source": { "service": "other" }, "name": "n" },
            "omok": { "source": { "service": "other" }, "name": "m" },
            "robot": { "source": "proxy", "name": "p" }
        }
    }"#;
    let mut accounts = Accounts::default();
    connect(&mut accounts, &form("", "b.example", "sk-2"), "n");
    for _ in 0..2 {
        accounts.adopt(serde_json::from_str(released).unwrap());
        let firsts: Vec<_> = accounts.all().iter().map(|account| &account.models[0]).collect();
        assert_eq!(firsts, ["n", "q", "n"]);
        let omok = accounts.choice("omok").unwrap();
        assert_eq!(
            (omok.name.as_str(), &accounts.owner(omok).unwrap().key),
            ("m", &Key::new("sk-1"))
        );
        assert_eq!(accounts.choice("robot"), Some(&ModelId::at(Source::Proxy, "p")));
    }
}
