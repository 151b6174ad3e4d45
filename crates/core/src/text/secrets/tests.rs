use proptest::prelude::*;

use super::*;

/// Joined to each prefix at run time, so that no scanner takes this file for a leak.
const RANDOM: &str = "a8Kq2Zr7Lm4Xw9Tb3Nc6Vd1Hf5Jg0Ps8Ye2U";

#[test]
fn tokens_are_found_by_their_shape_and_named() {
    for (prefix, kind) in [
        ("ghp_", "a GitHub token"),
        ("sk-ant-api03-", "an Anthropic key"),
        ("sk-proj-", "an API key"),
        ("xoxb-12-", "a Slack token"),
        ("AKIA", "an AWS access key"),
        ("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.", "a JSON web token"),
    ] {
        let text = format!("它 failed with {prefix}{RANDOM}.");
        assert_eq!(mask(&text), "它 failed with [secret].");
        assert_eq!(find(&text).map(|secret| secret.kind).collect::<Vec<_>>(), [kind]);
    }
    assert_eq!(mask(&format!(r#""a\nghp_{RANDOM}""#)), r#""a\n[secret]""#);
}

#[test]
fn only_the_value_is_masked() {
    for (template, value) in [
        ("git clone https://ana:§@example.com/a.git", "p@ss:w0rd"),
        ("git clone https://§@example.com/a.git", RANDOM),
        ("open shop:§@tcp(db:3306)/shop", "letmein"),
        ("curl ana:§@10.0.0.7/status", "pässwort"),
        ("redis://:§@localhost:6379", "letmein"),
        ("https://hooks.slack.com/services/§", RANDOM),
        ("https://example.com/a?page=2&access_token=§&b=1", "abc"),
        ("https://example.com/a?key=§", RANDOM),
        ("curl -H 'Authorization: Bearer §' x", "letmein"),
        ("curl -H \"Authorization: Basic §\" x", "YTpi=="),
        ("curl -H 'X-Api-Key: §' x", "k3y-v4lue"),
        ("curl -H 'Cookie: §' x", "a=1; session=2"),
        ("curl -u ana:§ x", "letmein"),
        ("sent bearer § to it", RANDOM),
        ("mysql -u root -p§ shop", "letmein"),
        ("docker login -u ana -p § host", "letmein"),
        ("deploy --password § --force", "letmein"),
        ("deploy --api-key='§' --force", "two words"),
        ("PGPASSWORD=§ psql", "pässwort"),
        ("export DB_PASS=\"§\"", "let me in"),
        ("AWS_SECRET_ACCESS_KEY = §", "wJal/rXUtn7FEMI+K7MDENGbPx"),
        ("aws configure set aws_secret_access_key §", RANDOM),
        ("{\"clientSecret\": \"§\"}", "letmein"),
        (r#"-d "{\"password\":\"§\"}""#, "letmein"),
        ("db:\n  password: §\n  port: 1", "letmein"),
        ("Server=a;Password=§;Port=1", "let(me)in"),
        ("my password is §, thanks", "hunter2"),
        ("STRIPE_SK=§ ./deploy", RANDOM),
        ("Incorrect API key provided: §.", RANDOM),
        ("use § for aws", "wJal7XUtnFEMI/K7MDENG/bPxRfiCYzq8Lm2KvT4"),
        ("the monitoring key for prod is §", "9f86d081884c7d659a2feaa0c55ad015"),
        ("DB_PASSWORD_STAGING=§ ./deploy", "letmein"),
        ("PGPASSWORD=§ psql", "Example123!"),
        ("PGPASSWORD='§' psql", "$ecret99"),
        ("postgres://shop:§@db/shop", "%40yours1"),
        ("echo § | docker login --password-stdin", "letmein"),
        ("printf '%s' '§' | sudo -S ls", "let me in"),
        ("openssl rsa -passin § -in a.pem", "pass:letmein"),
        ("zip -P § a.zip b", "letmein"),
        ("gh secret set NAME --body §", "letmein"),
        ("CREATE USER ana WITH PASSWORD '§';", "letmein"),
        ("CREATE USER ana IDENTIFIED BY '§';", "letmein"),
        ("<password>§</password>", "letmein"),
        ("My password is §. Log in for me", "swordfish"),
        ("the password for the staging db is: § and it fails", "correct horse battery"),
        ("my pin is §", "4921"),
        ("htpasswd -b .htpasswd ana § && ls", "letmein"),
        ("htpasswd -nbB -C 10 'ana' '§' > users", "let me in"),
        ("ldapsearch -x -D cn=admin -w § -b dc=shop", "letmein"),
        ("npx vercel deploy -t § --prod", "letmein"),
        ("keytool -list -storepass §", "letmein"),
    ] {
        assert_eq!(mask(&template.replace('§', value)), template.replace('§', MASK));
    }
}

#[test]
fn addresses_and_cards_are_masked_without_an_alarm() {
    for (text, masked) in [
        ("write to ana.lópez+shop@mail.example.co.uk.", "write to [email]."),
        ("ssh in and tell <ana@example.com>: now", "ssh in and tell <[email]>: now"),
        ("请发给ana@example.com谢谢", "请发给[email]谢谢"),
        ("pay with 4242 4242 4242 4242 12/29 cvc 123", "pay with [card] 12/29 cvc [secret]"),
        ("card=5555-5555-5555-4444, 378282246310005", "card=[card], [card]"),
    ] {
        assert_eq!((&*mask(text), find(text).count()), (masked, 0));
    }
    assert_eq!(mask_secrets("send it to ana@example.com"), "send it to ana@example.com");
}

#[test]
fn a_private_key_is_masked_even_when_cut_short() {
    let begin = format!("-----BEGIN RSA {} KEY-----\n{RANDOM}\n", "PRIVATE");
    assert_eq!(mask(&format!("a\n{begin}-----END RSA PRIVATE KEY-----\nb")), "a\n[secret]\nb");
    assert_eq!(mask(&format!("a\n{begin}")), "a\n[secret]");
    assert_eq!(find(&begin).count(), 1);
}

#[test]
fn placeholders_code_and_prose_are_left_alone() {
    for text in [
        "export GITHUB_TOKEN=$TOKEN API_KEY=${KEY} PASSWORD=<password> SECRET=your-secret",
        "Authorization: Bearer $TOKEN",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "const token = await getToken(); password = os.environ['P']",
        "apiKey: process.env.API_KEY,",
        "password: string",
        "SyntaxError: Unexpected token '}'",
        "fatal: could not read Password for 'https://example.com': No such device",
        "password authentication failed for user \"ana\"",
        "mkdir -p build && mysql -p shop && docker login --password-stdin",
        "pip install sk-learn-pipeline-with-many-words npm_config_prefix_of_the_global_folder",
        "ssh://git@example.com:22/a.git http://localhost:3000/@scope/a",
        "the password is wrong, and the password field is hidden; pin 2 versions",
        "htpasswd -c .htpasswd ana && vercel --target preview",
        "ssh -i key.pem ana@web.example.com && rsync a ana@web.example.com:/srv",
        "git@example.com:a/b.git icon@2x.png left-pad@1.3.x see @docs/a.md",
        "db/20260101120008_orders.sql 1767225600000 4242 4242 4242 4241",
        "npm:left-pad@1.3 jsr:@std/path node:20@sha256:3b85 git@host:a/b@v1",
        "max_tokens=4096 PWD=/home/ana sort --key=2 --bypass=cache",
        "use a Bearer token",
        "git checkout 3b853ab9f86d081884c7d659a2feaa0c55ad0151 && echo done | tee log",
        "echo $TOKEN2 | gh auth login --with-token",
        "useOAuth2AuthorizationCodeFlowV2 failed in src/components/UserProfile2/Index42.tsx",
        "https://example.com/d/a8Kq2Zr7Lm4Xw9Tb3Nc6Vd1Hf5Jg0Ps8Ye2U/edit",
        "login <user> <password> logs in",
    ] {
        assert_eq!(mask(text), text);
    }
}

#[test]
fn a_doubtful_value_is_masked_without_an_alarm() {
    for text in ["postgres://user:password@db/app", "PASSWORD=test", "ghp_xxxxxxxxxxxxxxxxxxxxxxxx"]
    {
        assert!(mask(text).contains(MASK), "{text}");
        assert_eq!(find(text).count(), 0, "{text}");
    }
}

proptest! {
    #[test]
    fn any_text_can_be_masked(
        text in "(password|pin|htpasswd -nb |for |4242|a@b.co|token|Cookie|Authorization|curl |mysql |-u|-p|echo |\\||sudo -S|identified by |<|>|</|Bearer |is|://|sk-|SG.|-----BEGIN PRIVATE KEY|[ =:@'\"\\\\\né中a1.]){0,24}"
    ) {
        let masked = mask(&format!("{text}\n\nana@example.com"));
        prop_assert!(!masked.ends_with("example.com"));
        let ranges: Vec<_> = suspects(&text).map(|secret| secret.range).collect();
        prop_assert!(ranges.windows(2).all(|pair| pair[0].end <= pair[1].start));
        prop_assert!(ranges.iter().all(|range| text.get(range.clone()).is_some_and(|it| !it.is_empty())));
    }
}
