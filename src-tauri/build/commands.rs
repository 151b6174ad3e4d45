//! Finds the `#[tauri::command]` functions, so that nobody keeps a list of them.
//!
//! For each file of `src/commands` it writes the code that `register!` includes there: the handler,
//! and for tests a description of each signature. The types are only named here. The compiler
//! resolves them in that file, and ts-rs words them for TypeScript.

use std::error::Error;
use std::fs;
use std::path::Path;

use heck::ToLowerCamelCase;
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{
    Attribute, FnArg, GenericArgument, Item, ItemFn, Meta, Pat, PathArguments, ReturnType, Type,
    parse_quote,
};

/// Arguments that the app supplies, and the page does not.
const SUPPLIED: [&str; 5] = ["AppHandle", "Home", "State", "WebviewWindow", "Window"];

pub fn write(sources: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let mut features = Vec::new();
    for entry in fs::read_dir(sources)? {
        let path = entry?.path();
        let is_rust = path.extension().is_some_and(|extension| extension == "rs");
        let name = path.file_stem().and_then(|stem| syn::parse_str(stem.to_str()?).ok());
        let Some::<syn::Ident>(name) = name.filter(|_| is_rust) else { continue };
        // The compiler reports a syntax error better than this could.
        let items = syn::parse_file(&fs::read_to_string(&path)?).map_or(vec![], |file| file.items);
        fs::write(out.join(format!("commands-{name}.rs")), feature(&items)?)?;
        features.push(name);
    }
    features.sort();
    let all = quote! {
        const FEATURES: &[Handle] = &[#(#features::HANDLE),*];
        #[cfg(test)]
        const SIGNATURES: &[fn(&mut crate::typescript::Commands)] = &[#(#features::describe),*];
    };
    Ok(fs::write(out.join("commands.rs"), all.to_string())?)
}

fn feature(items: &[Item]) -> Result<String, String> {
    let commands = items.iter().filter_map(|item| match item {
        Item::Fn(function) if function.attrs.iter().any(marks_a_command) => Some(function),
        _ => None,
    });
    let names = commands.clone().map(|command| &command.sig.ident);
    let signatures = commands.map(signature).collect::<Result<Vec<_>, _>>()?;
    let code = quote! {
        pub const HANDLE: super::Handle = tauri::generate_handler![#(#names),*];
        #[cfg(test)]
        pub fn describe(commands: &mut crate::typescript::Commands) {
            #(#signatures)*
        }
    };
    Ok(code.to_string())
}

fn marks_a_command(attribute: &Attribute) -> bool {
    attribute.path().segments.last().is_some_and(|last| last.ident == "command")
}

fn signature(command: &ItemFn) -> Result<impl ToTokens, String> {
    let name = command.sig.ident.to_string();
    if command.attrs.iter().any(|it| marks_a_command(it) && !matches!(it.meta, Meta::Path(_))) {
        return Err(format!("The command {name} must be a plain #[tauri::command]"));
    }
    let mut arguments = Vec::new();
    for input in &command.sig.inputs {
        let FnArg::Typed(input) = input else { continue };
        let Pat::Ident(pattern) = &*input.pat else {
            return Err(format!("Each argument of the command {name} needs a plain name"));
        };
        let (method, sent) = match outermost(&input.ty) {
            Some((outer, _)) if SUPPLIED.contains(&outer.as_str()) => continue,
            Some((outer, _)) if outer == "At" => ("value", parse_quote!(mori_skills_core::Place)),
            Some((outer, Some(inner))) if outer == "Job" => ("job", inner.clone()),
            Some((outer, Some(inner))) if outer == "Channel" => ("channel", inner.clone()),
            Some((outer, _)) if outer == "Option" => ("optional", (*input.ty).clone()),
            _ => ("value", (*input.ty).clone()),
        };
        // Tauri reads each argument from the key that this gives.
        let key = pattern.ident.unraw().to_string().to_lower_camel_case();
        let method = format_ident!("{method}");
        arguments.push(quote!(.#method::<#sent>(#key)));
    }
    let result = match &command.sig.output {
        ReturnType::Default => parse_quote!(()),
        ReturnType::Type(_, result) => match outermost(result) {
            Some((outer, Some(inner))) if outer == "Reply" => inner.clone(),
            _ => (**result).clone(),
        },
    };
    let docs = command.attrs.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(doc) if doc.path.is_ident("doc") => Some(&doc.value),
        _ => None,
    });
    let function = name.to_lower_camel_case();
    Ok(quote!(commands.add(#name, #function, &[#(#docs),*]) #(#arguments)* .gives::<#result>();))
}

/// A type's own name and its first parameter: `Job` and `Progress` for `Job<Progress>`.
fn outermost(whole: &Type) -> Option<(String, Option<&Type>)> {
    let Type::Path(path) = whole else { return None };
    let last = path.path.segments.last()?;
    let inner = match &last.arguments {
        PathArguments::AngleBracketed(list) => match list.args.first() {
            Some(GenericArgument::Type(inner)) => Some(inner),
            _ => None,
        },
        _ => None,
    };
    Some((last.ident.to_string(), inner))
}
