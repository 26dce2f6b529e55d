// Drives a vehicle from Rust, with no crates: the calls that it needs, safe owners round them, and a loop.
//
//   rustc --edition 2021 drive.rs -L "$(pkg-config --variable=libdir rigsim)"
use std::error::Error;
use std::ffi::{c_void, CStr, CString};
use std::os::raw::c_char;
use std::process::ExitCode;
use std::ptr::{null, null_mut};

const SECONDS: u32 = 5;
const FRAMES_PER_SECOND: u32 = 50;

// These numbers and signatures are part of the ABI, and never change.
const RIGSIM_TABLE_NODES: u32 = 0x01;
const RIGSIM_CONTROL_ENGINE: u32 = 0x00;
const RIGSIM_CONTROL_THROTTLE: u32 = 0x01;
const RIGSIM_SIGNAL_SPEED: u32 = 0x1000;

type Object = *mut c_void;
type Options = *const c_void;
type Status = i32;
type Actor = u64;

#[link(name = "sim")]
extern "C" {
    fn rigsim_status_text(status: Status) -> *const c_char;
    fn rigsim_load_file(path: *const c_char, options: Options, desc: *mut Object, report: *mut Object) -> Status;
    fn rigsim_desc_count(desc: Object, table: u32) -> u32;
    fn rigsim_desc_destroy(desc: Object);
    fn rigsim_rig_create(desc: Object, options: Options, rig: *mut Object, report: *mut Object) -> Status;
    fn rigsim_rig_desc(rig: Object) -> Object;
    fn rigsim_rig_release(rig: Object);
    fn rigsim_world_create(options: Options, world: *mut Object) -> Status;
    fn rigsim_world_advance(world: Object, seconds: f64) -> Status;
    fn rigsim_world_destroy(world: Object);
    fn rigsim_actor_spawn(world: Object, rig: Object, options: Options, actor: *mut Actor) -> Status;
    fn rigsim_actor_set(world: Object, actor: Actor, key: u32, index: u32, value: f64) -> Status;
    fn rigsim_actor_get(world: Object, actor: Actor, key: u32, index: u32, value: *mut f64) -> Status;
    fn rigsim_actor_read_positions(
        world: Object,
        actor: Actor,
        transform: *const f64,
        out: *mut c_void,
        stride: u32,
        capacity: u32,
    ) -> Status;
}

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn check(status: Status) -> Outcome {
    match status {
        0 => Ok(()),
        _ => Err(unsafe { CStr::from_ptr(rigsim_status_text(status)) }.to_string_lossy().into()),
    }
}

struct Rig(Object);

impl Rig {
    fn load(path: &str) -> Outcome<Rig> {
        let path = CString::new(path)?;
        let (mut desc, mut rig) = (null_mut(), null_mut());
        check(unsafe { rigsim_load_file(path.as_ptr(), null(), &mut desc, null_mut()) })?;
        let status = unsafe { rigsim_rig_create(desc, null(), &mut rig, null_mut()) };
        unsafe { rigsim_desc_destroy(desc) };
        check(status).map(|_| Rig(rig))
    }

    fn node_count(&self) -> usize {
        unsafe { rigsim_desc_count(rigsim_rig_desc(self.0), RIGSIM_TABLE_NODES) as usize }
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        unsafe { rigsim_rig_release(self.0) }
    }
}

// No lifetimes are needed: an actor holds its own reference to its rig, and a stale handle is only an error.
struct World(Object);

impl World {
    fn new() -> Outcome<World> {
        let mut world = null_mut();
        check(unsafe { rigsim_world_create(null(), &mut world) }).map(|_| World(world))
    }

    fn spawn(&mut self, rig: &Rig) -> Outcome<Actor> {
        let mut actor = 0;
        check(unsafe { rigsim_actor_spawn(self.0, rig.0, null(), &mut actor) }).map(|_| actor)
    }

    fn advance(&mut self, seconds: f64) -> Outcome {
        check(unsafe { rigsim_world_advance(self.0, seconds) })
    }

    fn set(&mut self, actor: Actor, control: u32, value: f64) -> Outcome {
        check(unsafe { rigsim_actor_set(self.0, actor, control, 0, value) })
    }

    fn get(&self, actor: Actor, signal: u32) -> Outcome<f64> {
        let mut value = 0.0;
        check(unsafe { rigsim_actor_get(self.0, actor, signal, 0, &mut value) }).map(|_| value)
    }

    fn read_positions(&self, actor: Actor, out: &mut [[f32; 3]]) -> Outcome {
        let capacity = out.len().try_into()?;
        check(unsafe { rigsim_actor_read_positions(self.0, actor, null(), out.as_mut_ptr().cast(), 0, capacity) })
    }
}

impl Drop for World {
    fn drop(&mut self) {
        unsafe { rigsim_world_destroy(self.0) }
    }
}

fn drive(path: &str) -> Outcome {
    let rig = Rig::load(path)?;
    let mut world = World::new()?;
    let truck = world.spawn(&rig)?;
    world.set(truck, RIGSIM_CONTROL_ENGINE, 1.0)?;
    world.set(truck, RIGSIM_CONTROL_THROTTLE, 1.0)?;

    let mut nodes = vec![[0.0; 3]; rig.node_count()];
    for _ in 0..SECONDS * FRAMES_PER_SECOND {
        world.advance(1.0 / f64::from(FRAMES_PER_SECOND))?;
        world.read_positions(truck, &mut nodes)?;
    }

    let x = nodes.iter().map(|node| f64::from(node[0])).sum::<f64>() / nodes.len() as f64;
    let speed = world.get(truck, RIGSIM_SIGNAL_SPEED)?;
    println!("{} nodes around x = {x:.3} m, at {speed:.3} m/s", nodes.len());
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().collect();
    if arguments.len() != 2 {
        eprintln!("usage: drive FILE");
        return ExitCode::from(2);
    }
    let path = &arguments[1];
    if let Err(error) = drive(path) {
        eprintln!("{path}: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
