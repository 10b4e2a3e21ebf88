//! The one reader: it finds the conclusion of an answer of any kind, and the working around it.
//!
//! A kind gives a [`Grammar`], which reads a conclusion and must account for every word of it. The reader tries that
//! on the whole answer, and then on the longest runs of its clauses. All the conclusions found must agree, and the
//! clauses left over must pass as working. Nothing here knows the right answer, so offering two gains nothing.
//!
//! Working is not understood, so it is held to two rules. What could change the conclusion makes the answer unreadable, and
//! what could complete it is [`Loose`], and bars the verdict `wrong`.

mod advice;
mod clauses;
mod conclude;
mod form;
mod grammar;
pub(crate) mod lists;
mod misread;
mod search;
mod tokens;
mod variants;
pub(crate) mod words;
mod working;

pub(crate) use advice::{check_advice, concedes};
pub(crate) use clauses::{Clause, Link, is_bullet, remarks};
pub(crate) use conclude::read;
pub(crate) use form::Form;
pub(crate) use grammar::{Force, Grammar, Understood};
pub(crate) use misread::Misread;
pub(crate) use tokens::{Shape, Token, after, cuts, dropping_last, has, single_words, skipping, tokens};
pub(crate) use variants::Variants;
pub(crate) use words::Role;
pub(crate) use working::Loose;
