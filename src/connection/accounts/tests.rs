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
    assert_eq!(accounts, Accounts::default());
}

#[test]
fn released_connections_open_whole() {
    let stored = r#"{"accounts":[{"service":"other","address":"https://a.example/v1","key":"sk-1","models":["m","n"]}],
        "choices":{"":{"source":{"service":"other"},"name":"n"}}}"#;
    let mut accounts: Accounts = serde_json::from_str(stored).unwrap();
    let chosen = accounts.choice("").unwrap().clone();
    connect(&mut accounts, &form("", "b.example", "sk-2"), "n");
    assert_eq!(accounts.owner(&chosen).unwrap().endpoint("n").key, Key::new("sk-1"));
}
