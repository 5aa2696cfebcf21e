//! The text that Graphviz would draw for a label, and the attributes that only say how to draw.

use super::super::names::is_field;

/// Those whose text is drawn.
pub(super) const LABELS: [&str; 4] = ["label", "xlabel", "headlabel", "taillabel"];

/// Graphviz's own attributes, and what networkx adds of itself.
const DRAWING: &str = "area arrowhead arrowsize arrowtail background bb beautify bgcolor center \
    charset cluster clusterrank color colorscheme comment compound concentrate constraint damping \
    decorate defaultdist dim dimen dir diredgeconstraints distortion dpi draw edgehref edgetarget \
    edgetooltip edgeurl epsilon esep fillcolor fixedsize fontcolor fontname fontnames fontpath \
    fontsize forcelabels gradientangle group hdraw headclip headhref headlp headport headtarget \
    headtooltip headurl height hldraw href id image imagepath imagepos imagescale inputscale k \
    labelangle labeldistance labelfloat labelfontcolor labelfontname labelfontsize labelhref \
    labeljust labelloc labelscheme labeltarget labeltooltip labelurl landscape layer layerlistsep \
    layers layerselect layersep layout ldraw len levels levelsgap lhead lheight linelength lp ltail \
    lwidth margin maxiter mclimit mindist minlen mode model name newrank nodesep nojustify \
    normalize notranslate nslimit nslimit1 oneblock ordering orientation outputorder overlap \
    overlapscaling overlapshrink pack packmode pad page pagedir pencolor penwidth peripheries pin \
    pos quadtree quantum radius rank rankdir ranksep ratio rects regular remincross repulsiveforce \
    resolution root rotate rotation samehead sametail samplepoints scale searchsize sep shape \
    shapefile showboxes sides size skew smoothing sortv splines style stylesheet tailclip tailhref \
    taillp tailport tailtarget tailtooltip tailurl target tbbalance tdraw tldraw tooltip truecolor \
    url vertices viewport voromargin weight width xdotversion xlp z";

pub(super) fn is_drawing(name: &str) -> bool {
    is_field(DRAWING, name)
}

/// A label with its escapes and entities worked out, and a line for each field of a record.
/// `named` gives what `\N` and the like stand for.
pub(super) fn drawn(
    label: &str,
    is_record: bool,
    named: &dyn Fn(char) -> Option<String>,
) -> String {
    let mut text = String::new();
    let mut chars = label.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' => match chars.next() {
                Some('n' | 'l' | 'r') => text.push('\n'),
                Some(c) => text += &named(c).unwrap_or_else(|| c.into()),
                None => {}
            },
            '{' | '}' | '|' if is_record => text.push('\n'),
            '<' if is_record => _ = chars.find(|&c| c == '>'),
            _ => text.push(c),
        }
    }
    html_escape::decode_html_entities(&text).replace('\u{a0}', " ")
}

/// The quoted label that is drawn as this text of an HTML string is.
pub(super) fn of_html(text: &str) -> String {
    let mut label = String::new();
    for c in text.chars() {
        match c {
            '&' => label += "&amp;",
            '\\' | '<' | '{' | '}' => label.extend(['\\', c]),
            _ => label.push(c),
        }
    }
    label
}
