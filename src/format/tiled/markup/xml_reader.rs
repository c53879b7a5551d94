//! From XML to a tree.

use std::borrow::Cow;
use std::path::Path;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{COMMENT, Counter, DecodeError, Node, PROLOG, is_name};
use crate::file::{FileError, Position};

#[derive(Debug, thiserror::Error)]
enum XmlError {
    #[error("it is not valid XML ({0})")]
    Syntax(#[from] quick_xml::Error),
    #[error("it ends too soon, as if cut off")]
    CutOff,
    #[error("it is neither XML nor JSON")]
    NoElement,
    #[error("{0:?} is not a tile's id")]
    TileId(String),
    #[error("{0:?} is not a name in XML")]
    Name(String),
    #[error("&{0}; means nothing in XML")]
    Entity(String),
    #[error(transparent)]
    Attribute(#[from] quick_xml::events::attributes::AttrError),
    #[error(transparent)]
    Encoding(#[from] quick_xml::encoding::EncodingError),
    #[error(transparent)]
    Limit(#[from] DecodeError),
}

pub fn parse<'a>(path: &Path, text: &'a str) -> Result<Node<'a>, FileError> {
    let mut reader = Reader::from_str(text);
    root(text, &mut reader).map_err(|error| {
        let is_syntax = matches!(error, XmlError::Syntax(quick_xml::Error::Syntax(_)));
        let cause =
            if is_syntax && !text.trim_end().ends_with('>') { XmlError::CutOff } else { error };
        let end = text.floor_char_boundary(reader.buffer_position() as usize);
        FileError::content(path, cause).at(Position::after(&text[..end]))
    })
}

fn root<'a>(text: &'a str, reader: &mut Reader<&'a [u8]>) -> Result<Node<'a>, XmlError> {
    let (mut open, mut parts) = (Vec::<Node>::new(), Counter::default());
    let mut prolog = Vec::new();
    loop {
        let event = reader.read_event()?;
        let is_empty = matches!(event, Event::Empty(_));
        let finished = match (event, open.last_mut()) {
            (Event::Start(tile) | Event::Empty(tile), Some(data))
                if tile.name().as_ref() == b"tile" && matches!(&*data.tag, "data" | "chunk") =>
            {
                data.tiles.to_mut().push(tile_id(&tile)?);
                if !is_empty {
                    reader.read_to_end(tile.name())?;
                }
                None
            }
            (Event::Start(start) | Event::Empty(start), _) => {
                open.push(element(text, &start, &mut parts, open.len() + 1)?);
                open.pop_if(|_| is_empty)
            }
            (Event::End(_), _) => open.pop(),
            (Event::Eof, Some(_)) => return Err(XmlError::CutOff),
            (Event::Eof, None) => return Err(XmlError::NoElement),
            (Event::Comment(text), Some(_)) => {
                parts.add(1, open.len())?;
                Some(Node { text: text.xml10_content()?, ..Node::new(COMMENT) })
            }
            (event, Some(node)) => {
                add_text(node, event)?;
                None
            }
            (event, None) => {
                let text = match event {
                    Event::Comment(text) => format!("<!--{}-->", text.xml10_content()?),
                    Event::DocType(text) => format!("<!DOCTYPE {}>", text.xml10_content()?),
                    _ => continue,
                };
                parts.add(1, 0)?;
                prolog.push(Node { text: text.into(), ..Node::new(PROLOG) });
                None
            }
        };
        match (finished, open.last_mut()) {
            (Some(node), Some(parent)) => parent.children.push(node),
            (Some(mut node), None) => {
                node.children.extend(prolog.into_iter().filter(|_| node.tag == "map"));
                return Ok(node);
            }
            (None, _) => {}
        }
    }
}

fn element<'a>(
    text: &'a str,
    start: &BytesStart,
    parts: &mut Counter,
    depth: usize,
) -> Result<Node<'a>, XmlError> {
    let name = |bytes: &[u8]| match borrowed(text, bytes) {
        name if is_name(&name) => Ok(name),
        name => Err(XmlError::Name(name.into())),
    };
    let mut node = Node { tag: name(start.name().as_ref())?, ..Node::default() };
    parts.add(1, depth)?;
    for attribute in start.attributes().with_checks(false) {
        parts.add(1, depth)?;
        let attribute = attribute.map_err(quick_xml::Error::from)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
        node.attributes.push((name(attribute.key.as_ref())?, borrowed(text, value.as_bytes())));
    }
    Ok(node)
}

/// `part` without a copy, if it lies in `text`. The parser lends such parts only for a moment.
fn borrowed<'a>(text: &'a str, part: &[u8]) -> Cow<'a, str> {
    let start = part.as_ptr().addr().checked_sub(text.as_ptr().addr());
    let within = start.and_then(|start| text.get(start..)?.get(..part.len()));
    within.map_or_else(|| String::from_utf8_lossy(part).into_owned().into(), Cow::Borrowed)
}

fn tile_id(tile: &BytesStart) -> Result<u32, XmlError> {
    let Some(id) = tile.try_get_attribute("gid")? else { return Ok(0) };
    let id = String::from_utf8_lossy(&id.value);
    id.trim().parse().map_err(|_| XmlError::TileId(id.into()))
}

fn add_text<'a>(node: &mut Node<'a>, event: Event<'a>) -> Result<(), XmlError> {
    let is_prose = matches!(&*node.tag, "property" | "text" | "item")
        && node.get("type").is_none_or(|it| !matches!(it, "class" | "list"));
    let is_data = matches!(&*node.tag, "data" | "chunk") && node.tiles.is_empty();
    node.text += match event {
        Event::Text(text) if is_prose => text.xml10_content()?,
        // Line ends mean nothing here, and mending them would copy a whole layer.
        Event::Text(text) if is_data => text.decode()?,
        Event::Text(text) if !node.text.is_empty() || !text.iter().all(u8::is_ascii_whitespace) => {
            text.xml10_content()?
        }
        Event::CData(text) => text.xml10_content()?,
        Event::GeneralRef(reference) => match reference.resolve_char_ref()? {
            Some(letter) => letter.to_string().into(),
            None => {
                let name = reference.decode()?;
                let known = resolve_predefined_entity(&name);
                known.ok_or_else(|| XmlError::Entity(name.to_string()))?.into()
            }
        },
        _ => return Ok(()),
    };
    Ok(())
}
