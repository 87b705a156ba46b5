//! `World` and its grid.

use std::cell::RefCell;
use std::sync::Arc;

use super::attributes::nearest_int;
use super::enums::{self, CONTEXT_TYPE};
use super::exception::raise;
use super::state::Neighborhood;
use crate::interpreter::prelude::*;
use crate::source::decode;
use crate::syntax::ast::CompareOp;
use crate::world::{ExceptionKey, GRID_FILE, Grid};

pub(super) static WORLD: NativeType = NativeType {
    name: "World",
    module: "neighborhood.support.world",
    construct: Some(builtin("def World()", |vm, _| Ok(singleton(vm)))),
    methods: &[&[
        builtin("@World.grid(self)", grid_object),
        builtin("@World.generation(self)", |vm, _| Ok(Neighborhood::of(vm).generation.get().into())),
        builtin("@World.context_type(self)", |vm, _| {
            let name = if Neighborhood::of(vm).is_validating.get() { "VALIDATE" } else { "RUN" };
            Ok(enums::member(vm, &CONTEXT_TYPE, name))
        }),
        builtin("def World.set_context_type(self, context_type)", |vm, args| {
            require_trust(vm, args)?;
            let name =
                enums::name_of(&args[1]).filter(|_| args[1].own_class().is_some_and(|class| class.is(&CONTEXT_TYPE)));
            set_validating(
                vm,
                name.ok_or_else(|| unsupported("A context that is not a `NeighborhoodContextType`"))? == "VALIDATE",
            );
            Ok(Value::None)
        }),
        builtin("def World.set_grid_from_file(self, filename=)", set_grid_from_file),
        builtin("def World.set_grid_from_string(self, description)", |vm, args| {
            require_trust(vm, args)?;
            let wrong =
                || type_error(format!("the JSON object must be str, bytes or bytearray, not {}", args[1].type_name()));
            set_grid_from_json(vm, args[1].as_str().ok_or_else(wrong)?)
        }),
        builtin("def World.remove_grid(self)", |vm, args| require_trust(vm, args).and_then(|()| set_grid(vm, None))),
    ]],
    open: true,
    protected: true,
    ..NativeType::SEALED
};

type SharedGrid = std::rc::Rc<RefCell<Grid>>;

holds!(Grid);

static GRID: NativeType = NativeType {
    name: "Grid",
    module: "neighborhood.support.grid",
    methods: &[&[
        builtin("@Grid.size(self)", size),
        builtin("def Grid.get_size(self)", size),
        builtin("def Grid.valid_location(self, x, y)", |vm, args| {
            let side = size(vm, args)?;
            for coordinate in args.rest(1) {
                if !vm.holds(CompareOp::LessOrEqual, &Value::Int(0), coordinate)? || !vm.less(coordinate, &side)? {
                    return Ok(Value::False);
                }
            }
            let (x, y) = (vm.integer(&args[1])?, vm.integer(&args[2])?);
            Ok(args.payload::<SharedGrid>()?.borrow().is_passable(nearest_int(&x), nearest_int(&y)).into())
        }),
        builtin("def Grid.print_grid(self)", |vm, args| {
            let printout = args.payload::<SharedGrid>()?.borrow().printout();
            vm.print(&printout).map(|()| Value::None)
        }),
    ]],
    lacks: "get_square grid_squares",
    protected: true,
    ..NativeType::SEALED
};

pub(super) fn singleton(vm: &mut Vm) -> Value {
    vm.unseen_changes += 1;
    Neighborhood::of(vm).world_object.get_or_init(|| vm.new_object(&WORLD, ())).clone()
}

/// `World().set_context_type(...)`
pub(in crate::library) fn set_validating(vm: &mut Vm, is_validating: bool) {
    vm.unseen_changes += 1;
    let shared = Neighborhood::of(vm);
    shared.is_validating.set(is_validating);
    shared.activity.pass.update(|pass| pass.saturating_add(is_validating.into()));
    shared.generation.set(shared.generation.get() + 1);
}

pub(super) fn require_trust(vm: &mut Vm, args: &Args) -> Result<()> {
    // What needs trust reads or changes the log and the world.
    vm.unseen_changes += 1;
    vm.require_trust(|| format!("call `{}`", args.builtin.qualified_name))
}

fn size(_: &mut Vm, args: &Args) -> Result<Value> {
    Ok(args.payload::<SharedGrid>()?.borrow().side().into())
}

fn grid_object(vm: &mut Vm, _: &Args) -> Result<Value> {
    let shared = Neighborhood::of(vm);
    let grid = shared.grid.borrow().clone();
    Ok(grid
        .map(|grid| shared.grid_object.borrow_mut().get_or_insert_with(|| vm.new_object(&GRID, grid)).clone())
        .into())
}

fn set_grid(vm: &mut Vm, grid: Option<Arc<Grid>>) -> Result<Value> {
    Neighborhood::of(vm).set_grid(vm, grid).map(|()| Value::None)
}

fn set_grid_from_json(vm: &mut Vm, text: &str) -> Result<Value> {
    match Grid::from_json(text) {
        Ok(grid) => set_grid(vm, Some(Arc::new(grid))),
        Err(error) => {
            Err(raise(vm, ExceptionKey::InvalidGrid, error.python_lab_message())
                .help(format!("In this grid, {error}.")))
        }
    }
}

fn set_grid_from_file(vm: &mut Vm, args: &Args) -> Result<Value> {
    require_trust(vm, args)?;
    let name = if args.some(1).is_some() { args.str(1)?.as_str() } else { GRID_FILE };
    let text = vm.host.read_file(name, true).ok().and_then(|bytes| Some(decode(name, &bytes).ok()?.text.into_owned()));
    // The run's own grid stands for the default file, wherever it came from.
    match ((name == GRID_FILE).then(|| vm.host.grid()), text) {
        (Some(Ok(grid)), _) => set_grid(vm, Some(grid)),
        (_, Some(text)) => set_grid_from_json(vm, &text),
        (_, None) => {
            Err(raise(vm, ExceptionKey::InvalidGrid, None).help(format!("The project has no readable file `{name}`.")))
        }
    }
}
