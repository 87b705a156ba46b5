//! `random`. A seed gives the very numbers that it gives in CPython.

mod generator;
mod numbers;
mod sequences;

use std::rc::Rc;

use generator::Generator;

use crate::interpreter::prelude::*;

pub(super) static MODULE: NativeModule = NativeModule {
    name: "random",
    classes: &[&RANDOM],
    lacks: "SystemRandom betavariate binomialvariate gammavariate getstate lognormvariate paretovariate randbytes \
            setstate triangular vonmisesvariate weibullvariate",
    setup: Some(setup),
    ..NativeModule::EMPTY
};

static RANDOM: NativeType = NativeType {
    name: "Random",
    module: "random",
    methods: &[METHODS, numbers::METHODS, sequences::METHODS],
    lacks: "VERSION betavariate binomialvariate gammavariate getstate lognormvariate paretovariate randbytes setstate \
            triangular vonmisesvariate weibullvariate",
    open: true,
    ..NativeType::SEALED
};

const METHODS: &[Builtin] = &[
    builtin("def Random.__init__(self, x=)", |vm, args| {
        args.instance()?.set_payload(Generator::new(vm, args.get(1).unwrap_or(&Value::None))?);
        Ok(Value::None)
    }),
    builtin("def Random.seed(self, a=, version=)", |vm, args| {
        if args.get(2).is_some_and(|version| version.as_int() != Some(2)) {
            return Err(unsupported("Seeding with a `version` other than 2"));
        }
        args.payload::<Generator>()?.seed(vm, args.get(1).unwrap_or(&Value::None)).map(|()| Value::None)
    }),
];

/// The module's functions are the methods of one hidden generator.
fn setup(vm: &mut Vm, module: &Rc<Module>) -> Result<()> {
    let seed = Value::from(vm.host.seed());
    let generator = Generator::new(vm, &seed)?;
    let shared = vm.new_object(&RANDOM, generator);
    for method in RANDOM.methods.iter().copied().flatten().filter(|method| !method.name().starts_with('_')) {
        module.set(method.name(), Value::method(shared.clone(), Value::Builtin(method)));
    }
    Ok(())
}
