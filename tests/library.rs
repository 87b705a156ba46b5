//! The modules for text, data and iterators end within the limits, and refuse what they cannot do as Python does.

use paintscript::{Ending, Limits, Outcome, Program};

const IMPORTS: &str = "import ast, csv, datetime, heapq, json, operator, re, unittest\nfrom itertools import *\n";

fn run(code: &str) -> Outcome {
    let mut limits = Limits::default();
    (limits.steps, limits.memory) = (Some(60_000), Some(32 << 20));
    Program::new(&format!("{IMPORTS}{code}")).limits(limits).run()
}

#[test]
fn endless_work_meets_a_limit() {
    for code in [
        "list(count())",
        "sum(repeat(1))",
        "list(cycle('ab'))",
        "next(islice(count(), 10 ** 9, None))",
        "next(filterfalse(None, repeat(1)))",
        "next(chain.from_iterable(repeat('')))",
        "next(compress(count(), repeat(0)))",
        "next(batched(count(), 10 ** 9))",
        "[key for key, _ in groupby(repeat(1))]",
        "max(permutations(range(20)))",
        "product('ab', repeat=10 ** 9)",
        "combinations_with_replacement('a', 10 ** 9)",
        "tee('a', 10 ** 9)",
        "heapq.nlargest(1, count())",
        "operator.indexOf(count(), -1)",
        "next(csv.DictReader(repeat('')))",
        r"re.search(r'(a+)+\1b', 'a' * 60)",
        "re.sub('', 'x' * 10 ** 5, 'y' * 10 ** 5)",
        "x = []\nfor _ in range(60): x = [x, x]\njson.dumps(x)",
    ] {
        assert_eq!(run(code).ending, Ending::Limit, "{code}");
    }
}

#[test]
fn deep_values_raise_recursion_errors() {
    for code in [
        "json.loads('[' * 10 ** 5)",
        "json.loads('{\"a\":' * 10 ** 5)",
        "json.dumps(print, default=lambda value: [value], check_circular=False)",
        "ast.dump(ast.parse('1' + '+1' * 2000))",
    ] {
        assert_eq!(run(&format!("try: {code}\nexcept RecursionError: print('deep')")).stdout, "deep\n", "{code}");
    }
}

#[test]
fn nested_repeats_without_lookarounds_take_few_steps() {
    for code in [
        "assert not re.search('(a+)+b', 'a' * 5000)",
        "unittest.TestCase().assertNotRegex('a' * 500 + '!\\n', '^(a*)*a$')",
        "unittest.TestCase().assertNotRegex('a' * 500, r'\\b(a|a?){2,90}b')",
    ] {
        assert_eq!(run(code).ending, Ending::Finished, "{code}");
    }
}

#[test]
fn what_would_differ_from_python_is_refused_by_name() {
    for (code, feature) in [
        ("re.Scanner", "`re.Scanner`"),
        (r"re.compile(r'\N{BULLET}')", r"`\N`"),
        ("re.match('(|a){0,2}b', 'ab')", "can be empty"),
        ("re.match('(?:()|a)+b', 'ab')", "can be empty"),
        ("re.match('(a{9999}){9999}', 'a')", "size"),
        ("re.compile('(' * 500)", "deep"),
        ("re.match('(?=(ab))(a)', 'ab').lastindex", "`lastindex`"),
        ("super(int, None)", "`super` of `None`"),
        ("ast.unparse", "`ast.unparse`"),
        ("ast.parse('async def f(): pass')", "`async`"),
        ("csv.Sniffer", "`csv.Sniffer`"),
        ("json.JSONEncoder().iterencode", "iterencode`"),
        (r#"json.loads(r'"\ud800"')"#, "surrogate"),
        ("datetime.timezone", "`datetime.timezone`"),
        ("datetime.datetime.now().astimezone", "astimezone`"),
        ("datetime.datetime.fromisoformat('2024-01-01T10:00+01:00')", "time zone"),
        ("datetime.date.min.strftime('%k')", "`%k`"),
    ] {
        let outcome = run(code);
        assert_eq!(outcome.ending, Ending::Unsupported, "{code}");
        assert!(outcome.error.is_some_and(|error| error.to_string().contains(feature)), "{code}");
    }
}
