//! Words that people use for one another, so that a request need not be in a skill's own words.

/// Groups of words of about one meaning, separated by commas. A word is in one group at most.
///
/// It holds only what people ask an agent to do, and the things of software work. Subjects are left
/// to the model. A word with several common meanings, such as "run" or "table", is in no group.
pub(crate) const KINDRED_WORDS: &str = "
    bug defect glitch fault malfunction, fix repair mend remedy patch,
    debug troubleshoot diagnose diagnosis, incident outage downtime postmortem,
    slow sluggish latency lag bottleneck performance speed faster, refactor restructure simplify,
    tidy cleanup declutter, delete remove erase purge uninstall, deploy rollout ship,
    revert rollback undo, upgrade bump outdated, install setup bootstrap scaffold,
    review critique feedback evaluate assess appraise audit inspect, verify validate confirm,
    security vulnerability exploit threat cve breach hack, password credential secret passphrase,
    authentication login signin oauth sso, permission authorization privilege rbac,
    encrypt cryptography cipher decrypt, monitor observability telemetry,
    alert notify notification, database sql postgresql mysql sqlite,
    container docker dockerfile, endpoint api, frontend ui gui, ux usability,
    terminal shell bash cli, dependency package, folder directory, url link hyperlink,
    website site homepage, scrape crawl, backup snapshot, ticket issue,
    spec specification requirement prd, document manual readme handbook,
    tutorial guide walkthrough howto, prioritize triage rank,
    prototype mockup wireframe, diagram flowchart schematic uml, chart graph plot visualize,
    spreadsheet excel xlsx csv workbook, slide presentation powerpoint pptx deck,
    image picture photo photograph screenshot, email mail, convert transform conversion,
    summary summarize recap tldr, rewrite rephrase paraphrase reword,
    proofread grammar spelling typo, draft compose write, translate translation localize,
    explain clarify explanation, compare comparison versus contrast,
    brainstorm ideate ideation, decide decision choose choice tradeoff,
    recommend suggest advice advise, predict forecast, research investigate explore";
