//! What messages bring: those on record, those that are tried, and the person's corrections.

use mori_skills_core::requests::{
    Example, Forget, Reach, RequestPage, RequestQuery, SkillDay, Teaching, Trial, Triggers,
};
use mori_skills_core::{Change, Context, ContextOptions, Outcome, RankedSkill, SkillId};
use serde::Serialize;
use ts_rs::TS;

use crate::failure::Reply;
use crate::scope::At;

register!(requests);

#[tauri::command]
async fn context(place: At, message: String) -> Reply<Context> {
    place.read(move |workspace| workspace.context(&message, ContextOptions::default())).await
}

#[tauri::command]
async fn requests(place: At, query: RequestQuery) -> Reply<RequestPage> {
    place.read(move |workspace| workspace.requests(&query)).await
}

#[tauri::command]
async fn record_requests(place: At, on: bool) -> Reply<()> {
    place.read(move |workspace| workspace.record_requests(on)).await
}

#[tauri::command]
async fn forget_requests(place: At, which: Forget) -> Reply<()> {
    place.read(move |workspace| workspace.forget_requests(&which)).await
}

#[tauri::command]
async fn examples(place: At, id: String) -> Reply<Vec<Example>> {
    place.read(move |workspace| workspace.examples(&id)).await
}

#[tauri::command]
async fn teach(place: At, id: String, message: String, wanted: bool) -> Reply<Teaching> {
    place.read(move |workspace| workspace.teach(&id, &message, wanted)).await
}

#[tauri::command]
async fn edit_example(place: At, id: String, message: String) -> Reply<Teaching> {
    place.read(move |workspace| workspace.edit_example(&id, &message)).await
}

#[tauri::command]
async fn remove_example(place: At, id: String) -> Reply<Teaching> {
    place.read(move |workspace| workspace.remove_example(&id)).await
}

#[tauri::command]
async fn undo_teaching(place: At, teaching: Teaching) -> Reply<Teaching> {
    place.read(move |workspace| workspace.undo_teaching(Some(&teaching))).await
}

#[tauri::command]
async fn triggers(place: At, id: String) -> Reply<Triggers> {
    place.read(move |workspace| workspace.triggers(&id)).await
}

#[tauri::command]
async fn set_keywords(place: At, id: String, keywords: Vec<String>) -> Reply<Outcome> {
    let ids = vec![id.clone()];
    place.change_skills(ids, move |workspace| workspace.set_keywords(&id, &keywords)).await
}

#[tauri::command]
async fn set_named_only(place: At, id: String, on: bool) -> Reply<Outcome> {
    place.change_skills(vec![id.clone()], move |workspace| workspace.set_named_only(&id, on)).await
}

#[tauri::command]
async fn skill_days(place: At, id: SkillId) -> Reply<Vec<SkillDay>> {
    place.read(move |workspace| workspace.skill_days(&id, &chrono::Local)).await
}

/// How a skill would fare for one message.
#[derive(Serialize, TS)]
#[ts(export)]
struct Placing {
    #[serde(flatten)]
    ranked: RankedSkill,
    /// How far it would get.
    reach: Reach,
    /// Why, in words.
    reason: String,
}

#[tauri::command]
async fn rank_with_pending(place: At, id: String, message: String) -> Reply<Vec<Placing>> {
    let ranking = place.read(move |workspace| workspace.rank_with_pending(&id, &message)).await?;
    let placing = |ranked: &RankedSkill| Placing {
        reach: Reach::of(&ranked.id, &ranking),
        reason: ranked.verdict.reason().to_owned(),
        ranked: ranked.clone(),
    };
    Ok(ranking.ranked.iter().map(placing).collect())
}

#[tauri::command]
async fn try_pending(place: At, id: String, change: Option<Change>) -> Reply<Trial> {
    place.read(move |workspace| workspace.try_pending(&id, change.as_ref())).await
}

#[tauri::command]
async fn try_change(place: At, id: String, change: Change) -> Reply<Trial> {
    place.read(move |workspace| workspace.try_change(&id, &change)).await
}
