//! A module's text as a tree, by way of tree-sitter-bsl. That grammar is more lenient than the
//! platform, so this is stricter.

use std::collections::BTreeMap;

use tree_sitter::{Node, Parser};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Application,
    /// Everything in it must be marked as the client's.
    Form,
    /// A common module or a service of the live extension.
    Server,
}

#[derive(Debug)]
pub enum Expression {
    Undefined,
    Null,
    Flag(bool),
    Number(i64),
    Text(String),
    Name(String),
    Call(String, Vec<Expression>),
    New(String, Vec<Expression>),
    Member(Box<Expression>, String),
    Method(Box<Expression>, String, Vec<Expression>),
    Index(Box<[Expression; 2]>),
    Binary(String, Box<[Expression; 2]>),
    Ternary(Box<[Expression; 3]>),
}

#[derive(Debug)]
pub enum Statement {
    Assign(Expression, Expression),
    Call(Expression),
    Return(Option<Expression>),
    /// The last branch of an `Иначе` has the condition `Истина`.
    If(Vec<(Expression, Block)>),
    While(Expression, Block),
    ForEach(String, Expression, Block),
    Try(Block, Block),
    Raise(Expression),
    Break,
    Continue,
}

/// Each statement with its line.
pub type Block = Vec<(usize, Statement)>;

#[derive(Debug)]
pub struct Routine {
    pub is_function: bool,
    pub is_exported: bool,
    pub parameters: Vec<String>,
    pub body: Block,
    pub end_line: usize,
}

#[derive(Debug)]
pub struct Module {
    pub place: Place,
    pub variables: Vec<String>,
    pub routines: BTreeMap<String, Routine>,
}

pub(crate) type Parsed<T> = Result<T, String>;

struct Reader<'t>(&'t str);

fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk())
        .filter(|child| child.kind() != "line_comment")
        .collect()
}

fn wrong<T>(node: Node<'_>, what: &str) -> Parsed<T> {
    Err(format!("line {}: {what}", node.start_position().row + 1))
}

fn first_error(node: Node<'_>) -> Node<'_> {
    node.children(&mut node.walk())
        .find(Node::has_error)
        .map_or(node, first_error)
}

impl Module {
    pub(crate) fn parse_unchecked(text: &str, place: Place) -> Parsed<Module> {
        let text = text.trim_start_matches('\u{feff}');
        let mut parser = Parser::new();
        parser
            .set_language(&tree_sitter_bsl::LANGUAGE.into())
            .map_err(|error| error.to_string())?;
        let tree = parser.parse(text, None).ok_or("the parser gave up")?;
        if tree.root_node().has_error() {
            return wrong(first_error(tree.root_node()), "a syntax error");
        }
        let reader = Reader(text);
        let mut module = Module {
            place,
            variables: Vec::new(),
            routines: BTreeMap::new(),
        };
        let mut is_marked = false;
        for node in parts(tree.root_node()) {
            if node.kind() == "preprocessor" && reader.text(node) == "&НаКлиенте" {
                is_marked = true;
                continue;
            }
            if std::mem::take(&mut is_marked) != (place == Place::Form) {
                return wrong(
                    node,
                    "&НаКлиенте belongs before everything in a form's module, and nowhere else",
                );
            }
            match node.kind() {
                "var_definition" if module.routines.is_empty() => {
                    module.variables.extend(reader.all(node, "variable_spec"))
                }
                "procedure_definition" | "function_definition" => {
                    if module
                        .routines
                        .insert(
                            reader.all(node, "identifier").concat(),
                            reader.routine(node)?,
                        )
                        .is_some()
                    {
                        return wrong(node, "a second method of this name");
                    }
                }
                kind => return wrong(node, &format!("the harness takes no {kind} here")),
            }
        }
        Ok(module)
    }
}

impl Reader<'_> {
    fn text(&self, node: Node<'_>) -> &str {
        &self.0[node.byte_range()]
    }

    fn all(&self, node: Node<'_>, kind: &str) -> Vec<String> {
        parts(node)
            .into_iter()
            .filter(|part| part.kind() == kind)
            .map(|part| self.text(part).to_owned())
            .collect()
    }

    fn routine(&self, node: Node<'_>) -> Parsed<Routine> {
        Ok(Routine {
            is_function: node.kind() == "function_definition",
            is_exported: node.child_by_field_name("export").is_some(),
            parameters: node
                .child_by_field_name("parameters")
                .map(|list| self.all(list, "parameter"))
                .unwrap_or_default(),
            body: self.block(&parts(node))?,
            end_line: node.end_position().row + 1,
        })
    }

    fn block(&self, nodes: &[Node<'_>]) -> Parsed<Block> {
        let statement = |node: &Node<'_>| {
            // The grammar leaves a loop's semicolon outside it.
            if !self.text(*node).ends_with(';') && !self.0[node.end_byte()..].starts_with(';') {
                return wrong(*node, "a statement without its semicolon");
            }
            Ok((node.start_position().row + 1, self.statement(*node)?))
        };
        nodes
            .iter()
            .filter(|node| node.kind().ends_with("_statement") || node.kind() == "preprocessor")
            .map(statement)
            .collect()
    }

    fn statement(&self, node: Node<'_>) -> Parsed<Statement> {
        let all = parts(node);
        let value = |of: &[Node<'_>]| {
            of.iter()
                .find(|part| part.kind() == "expression")
                .map(|part| self.expression(*part))
                .transpose()
        };
        let needed = |of: &[Node<'_>]| {
            value(of)?.map_or_else(|| wrong(node, "an expression is missing"), Ok)
        };
        Ok(match node.kind() {
            "assignment_statement" => Statement::Assign(self.expression(all[0])?, needed(&all)?),
            "call_statement" => Statement::Call(self.expression(all[0])?),
            "return_statement" => Statement::Return(value(&all)?),
            "rise_error_statement" => Statement::Raise(needed(&all)?),
            "break_statement" => Statement::Break,
            "continue_statement" => Statement::Continue,
            "while_statement" => Statement::While(needed(&all)?, self.block(&all)?),
            "for_each_statement" => Statement::ForEach(
                self.all(node, "identifier").concat(),
                needed(&all)?,
                self.block(&all)?,
            ),
            "try_statement" => {
                let (tried, handler) = all.split_at(
                    all.iter()
                        .position(|part| part.kind() == "EXCEPT_KEYWORD")
                        .unwrap_or(0),
                );
                Statement::Try(self.block(tried)?, self.block(handler)?)
            }
            "if_statement" => {
                let branches = std::iter::once(node)
                    .chain(
                        all.into_iter()
                            .filter(|part| part.kind().ends_with("_clause")),
                    )
                    .map(parts);
                Statement::If(
                    branches
                        .map(|branch| {
                            Ok((
                                value(&branch)?.unwrap_or(Expression::Flag(true)),
                                self.block(&branch)?,
                            ))
                        })
                        .collect::<Parsed<_>>()?,
                )
            }
            kind => return wrong(node, &format!("the harness does not run a {kind}")),
        })
    }

    fn list(&self, nodes: &[Node<'_>]) -> Parsed<Vec<Expression>> {
        nodes.iter().map(|node| self.expression(*node)).collect()
    }

    fn array<const N: usize>(
        &self,
        node: Node<'_>,
        nodes: &[Node<'_>],
    ) -> Parsed<Box<[Expression; N]>> {
        self.list(nodes)?
            .try_into()
            .or_else(|_| wrong(node, "an operand is missing"))
    }

    fn call(&self, node: Node<'_>) -> Parsed<(String, Vec<Expression>)> {
        let arguments = node
            .child_by_field_name("arguments")
            .map(parts)
            .unwrap_or_default();
        Ok((
            self.all(node, "identifier").concat(),
            self.list(&arguments)?,
        ))
    }

    fn expression(&self, node: Node<'_>) -> Parsed<Expression> {
        let all = parts(node);
        let text = self.text(node);
        Ok(match (node.kind(), &all[..]) {
            ("identifier", _) => Expression::Name(text.to_owned()),
            ("number", _) => Expression::Number(
                text.parse()
                    .or_else(|_| wrong(node, "the harness has only whole numbers"))?,
            ),
            ("boolean", _) => Expression::Flag(text == "Истина"),
            ("unary_expression", _) if let Ok(negative) = text.parse() => {
                Expression::Number(negative)
            }
            ("NULL_KEYWORD", _) => Expression::Null,
            ("UNDEFINED_KEYWORD" | "omitted_argument", _) => Expression::Undefined,
            ("string", _) if !text.contains('\n') => {
                Expression::Text(text[1..text.len() - 1].replace("\"\"", "\""))
            }
            ("method_call", _) => self
                .call(node)
                .map(|(name, arguments)| Expression::Call(name, arguments))?,
            ("new_expression", _) => self
                .call(node)
                .map(|(name, arguments)| Expression::New(name, arguments))?,
            ("ternary_expression", _) => Expression::Ternary(self.array(node, &all)?),
            ("binary_expression", &[left, operator, right]) => Expression::Binary(
                self.text(operator).to_owned(),
                self.array(node, &[left, right])?,
            ),
            ("access" | "property_access" | "call_expression", &[on, step]) => match step.kind() {
                "property" => {
                    Expression::Member(Box::new(self.expression(on)?), self.text(step).to_owned())
                }
                "method_call" => self.call(step).and_then(|(name, arguments)| {
                    Ok(Expression::Method(
                        Box::new(self.expression(on)?),
                        name,
                        arguments,
                    ))
                })?,
                _ => Expression::Index(self.array(node, &all)?),
            },
            (
                "expression" | "const_expression" | "parenthesized_expression" | "index" | "access",
                &[only],
            ) => self.expression(only)?,
            // That includes `Не`, which the grammar binds more tightly than the platform does.
            (kind, _) => return wrong(node, &format!("the harness does not evaluate a {kind}")),
        })
    }
}

impl Expression {
    /// This and all that it is made of.
    pub fn all(&self) -> Vec<&Expression> {
        let inner: Vec<&Expression> = match self {
            Expression::Call(_, arguments) | Expression::New(_, arguments) => {
                arguments.iter().collect()
            }
            Expression::Member(on, _) => vec![on],
            Expression::Method(on, _, arguments) => {
                std::iter::once(&**on).chain(arguments).collect()
            }
            Expression::Index(pair) | Expression::Binary(_, pair) => pair.iter().collect(),
            Expression::Ternary(three) => three.iter().collect(),
            _ => Vec::new(),
        };
        std::iter::once(self)
            .chain(inner.into_iter().flat_map(Expression::all))
            .collect()
    }
}

impl Statement {
    /// Its own, without those of the statements in it.
    pub fn expressions(&self) -> Vec<&Expression> {
        match self {
            Statement::Assign(left, right) => vec![left, right],
            Statement::Call(one)
            | Statement::Return(Some(one))
            | Statement::While(one, _)
            | Statement::ForEach(_, one, _)
            | Statement::Raise(one) => vec![one],
            Statement::If(branches) => branches.iter().map(|(condition, _)| condition).collect(),
            _ => Vec::new(),
        }
    }
}

/// Every statement, nested ones too, in the order of the text.
pub fn flatten(block: &Block) -> Vec<&(usize, Statement)> {
    let with_inner = |entry| {
        let inner: Vec<&Block> = match entry {
            &(_, Statement::If(ref branches)) => branches.iter().map(|(_, block)| block).collect(),
            (_, Statement::While(_, block) | Statement::ForEach(_, _, block)) => vec![block],
            (_, Statement::Try(tried, handler)) => vec![tried, handler],
            _ => Vec::new(),
        };
        std::iter::once(entry).chain(inner.into_iter().flat_map(flatten))
    };
    block.iter().flat_map(with_inner).collect()
}

impl Module {
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let statements = self
            .routines
            .values()
            .flat_map(|routine| flatten(&routine.body));
        statements
            .flat_map(|(_, statement)| statement.expressions())
            .flat_map(Expression::all)
    }
}
