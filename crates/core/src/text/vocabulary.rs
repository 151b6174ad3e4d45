//! What the ranker knows about words before it has seen a library.

/// Words that carry no topic: English, then French, Spanish, Portuguese, Italian and German.
pub(crate) const STOP_WORDS: &str = "
    about above after again against all also am an and any anyone anything are as at be because
    been before being below between both but by can could did do does doing done down during each
    either else etc even ever every few for from further had has have having he hello her here hers
    herself hey hi him himself his how however if in into is it its itself just kindly let ll may
    maybe me might more most much must my myself neither no nor not now of off ok okay on once only
    onto or other others our ours ourselves out over own per please quite rather re really same
    shall she should so some someone something sorry such sure than thank thanks that the their
    theirs them themselves then there these they this those though through to too under until up
    upon us use used uses using ve very via vs was we were what whatever when where whether which
    while who whom whose why will with within without would yeah yes yet you your yours yourself
    au aux avec bonjour ce ces cette dans de des du en est et il je la le les ma merci mes moi mon
    ne nous ou pas peux pour qu quand que qui sur tu un une utiliser votre vous
    al como con cuando del el es esta este gracias hola las lo los mi para por se su una usar
    ao com da das em meu minha na nao obrigado quando um uma che ciao della di gli grazie non
    auf bei bitte danke dem den der die ein eine einen fur hallo ich im ist mein meine mir nicht
    und verwenden von wenn wie zu";

/// Skipped inside a phrase, so that "write the spec" and "write a spec" are the same one.
pub(crate) const DETERMINERS: &str = "a an the this that these my our your some me us";

/// Chinese and Japanese characters and words that carry no topic.
pub(crate) const STOP_CHARACTERS: &str = "的了吗嗎呢吧啊我你您他她们們把这這那是和或をはのがにへ";
pub(crate) const STOP_COMPOUNDS: &str = "
    一下 一个 一個 一份 一些 如何 怎么 怎麼 怎样 什么 什麼 可以 使用 需要 用户 用戶 进行 進行 时候
    適用 适用 用于 用於 今天 谢谢 謝謝 请问 帮忙 能否 今日 場合";

/// Spellings that the stemmer cannot connect. Each group is read as its first word.
pub(crate) const SAME_WORDS: &str = "
    not cannot cant dont doesnt didnt isnt wont, add added adding, break broke broken, build built,
    write wrote written, throw threw thrown, hang hung, freeze froze frozen, send sent, find found,
    make made, run ran, buy bought, sell sold, fail failure failures, analyze analyse analysis,
    application app apps, repository repo repos, document doc docs, database db, configure config,
    kubernetes k8s, javascript js, typescript ts, python py, postgresql postgres, dependency deps,
    accessibility a11y, internationalization i18n, performance perf, environment env,
    authentication auth, vulnerability vuln vulns, color colour, picture pic pics,
    panic panicked, citation cite cites cited, website webpage";

/// Words that the stemmer would confuse with an unrelated one, as "excellent" with "Excel".
pub(crate) const UNSTEMMED: [&str; 15] = [
    "programming",
    "sliding",
    "excellent",
    "marketing",
    "presentation",
    "positioning",
    "responsive",
    "responsible",
    "important",
    "production",
    "animal",
    "community",
    "university",
    "experiment",
    "investor",
];

/// Common words, each list with the share of skills assumed to use one of its words.
///
/// In a library of eight every word looks rare, so counting alone cannot tell "file" from
/// "segfault". The first and last lists are everyday English, the others the stock words of skills.
pub(crate) const COMMON_WORDS: [(f32, &str); 5] = [
    (
        0.3,
        "able actually allow already always another around ask assist assistance available back bad
        based best better big bit bring call certain come complete comprehensive current currently
        day detail different easy end enough everything exactly far feel find fine first full
        general get give go going good got great happen hear help high hour idea important include
        information instead interested keep kind know last later latest leave like little long look
        lot love main make many mean mind minute month morning need never new next nice night number
        often old one part particular people person place possible pretty problem provide put
        question quick ready real recent regarding related relevant right said say see seem set
        several show simple small soon specific start still stuff suggest take talk tell thing think
        three time today together tomorrow tonight tool true try turn two understand user various
        want way week well whole wonder word work year yesterday",
    ),
    (
        0.18,
        "across action add agent ai analyze api application architecture audit base build change
        check code command configure content context cover create custom data dependency design
        develop document error example execute exist feature file follow format framework generate
        handle implement integrate issue manage md mention model name optimize output pattern
        performance plan practice product project prompt quality read reference report request
        require review run security skill step strategy structure system task team template test
        type update validate workflow write",
    ),
    (
        0.08,
        "access active apply assess automate avoid behavior case class clear cli commit common
        communicate complex compliance component confirm consistent contain control core correct
        cost cross database decision default define deploy description detect direct directory
        engine ensure environment evaluate explicit extract fail field fix flow focus function guide
        https id identify improve infrastructure input install instruct json key language level
        library limit line list live load local log maintain map master match memory message method
        metric migrate missing mode monitor multi multiple note operate option package page pass
        path phase pipeline platform point post process produce production query rate recommend
        repository resource response result risk rule scale schema scope score script search section
        select server service session setup share single size source stage standard state status
        support table target technical text track trigger usage value verify version",
    ),
    (
        0.04,
        "accept account advanced answer approach appropriate approve artifact asset attribute
        audience author auto automatic batch block board boundary branch browser budget business
        cache calculate capable capture category cause channel checklist choose clean client cloud
        codebase collect column comment company compare concept connect constraint continue contract
        convention convert coordinate copy count coverage criteria critical date decide definition
        delete determine distribute domain draft driven edge edit effect efficient element email
        enable enforce entry establish event exact expect expert explain export extension external
        feedback fetch filter final flag folder form gap gate goal group growth guidance health human
        ignore image impact import index initial interact interface internal item job label large
        layer layout lead learn link locate logic loop low manual measure medium meet merge metadata
        modern module native navigate network node object observe open order organize overview
        parallel parameter permission policy positive power prefer prepare present prevent price
        principle priority profile program progress proper protocol public pull purpose raw reason
        record reduce release remove render replace resolve return role root route runtime safe
        sample save scan scenario self separate signal skip slow solution space stack stop store
        string style success suite summary syntax tag technology tier token top trace train transform
        unit upgrade url variable view visual web window wrong",
    ),
    (
        0.02,
        "act address age air alarm area arm baby bag balance ball bank bar bed bill birthday black
        blue body book born bottle box boy brother bus busy buy calendar car card care carry
        catch centre chance charge cheap child city close clothes coffee cold contact cook corner
        country course credit cup cut dark dead deal deep dig dinner dive doctor dog door dream
        dress drink drive drop dry early earth eat energy enjoy evening eye face fact fair fall
        family fast father favourite fight figure fill film fire fish fit floor fly food foot force
        forget free freeze fresh friend front fun future game garden gas girl glass green ground
        grow guess hair half hand hang happy hard head heart heavy history hit hold holiday home
        hope hot house hurt ice join kid kill kitchen land late laugh law lay letter life light
        listen lock lose lost luck lunch machine mail man mark matter meal middle mile miss moment
        money mother move movie music nature near news noise offer office oil online paid paper
        parent park party pay phone pick picture piece plant play police poor press print quiet
        rain reach red remember rent rest rich ride ring road rock room round school sea season
        second sell send sense shop short sick side sign sister sit sleep song sort sound speak
        spend sport stand star stay stick story street strong student study sun teach thread throw
        ticket touch town travel tree trip trouble visit voice wait wake walk wall warm wash watch
        water wear weather weight white wife win woman world worry young",
    ),
];

/// The same for Chinese and Japanese, where a lone character counts as a word.
pub(crate) const COMMON_UNSPACED: [(f32, &str); 2] = [
    (
        0.3,
        "好 有 在 要 会 能 想 看 说 做 给 帮 请 不 没 很 也 都 就 还 再 来 去 用 对 行 个 人 事 大 小 多 上 下 中
        现在 明天 昨天 时间 问题 知道 觉得 看看 继续 没有 不错 已经 应该 一起 东西 事情 相关 通过 提供 支持
        包括 帮助 何 今 方 時 見 思 言 私 明日 昨日 時間 問題 必要 本当 大丈 丈夫",
    ),
    (
        0.1,
        "写 生成 分析 创建 工具 自动 管理 文件 内容 数据 信息 项目 代码 工作 功能 处理 系统 任务 用户 技能 检查
        作成 確認 管理 内容 情報 実行 処理 対応 利用 作業",
    ),
];

/// Words that are seldom said outside programming.
pub(crate) const PROGRAMMING_WORDS: &str = "
    allocator api arg argument array assert async backend benchmark binary bool boolean buffer byte
    cache callback changelog ci class cli codebase commit compile compiler config const constructor
    cursor daemon debugger dependency dependencies deserialize diff directory dir docker docstring
    endpoint enum env flag function getter git handler hash header helper hook http id int integer
    iterator json lint linter localhost lock loop makefile merge method middleware migration
    module mutex namespace npm null param parameter parse parser payload plugin pointer pr queue
    readme rebase refactor regex repo repository runtime schema sdk serialize server socket sql
    stderr stdin stdout string struct syntax test timeout timestamp token tuple typedef utf-8 var
    variable webhook yaml";

/// In a pasted log these few words say what the paste is.
pub(crate) const FAULT_WORDS: &str = "error exception traceback panic segfault fatal";
