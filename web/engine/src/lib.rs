//! askworld as a WebAssembly module. The page writes a call where `reserve` says, runs it, and
//! reads the `reply`.

use std::cell::RefCell;

use askworld::{MeteredAllocator, Workbench};

#[global_allocator]
static ALLOCATOR: MeteredAllocator = MeteredAllocator;

thread_local! {
    static WORKBENCH: RefCell<Workbench> = RefCell::new(workbench());
    /// A call, and then its reply.
    static TEXT: RefCell<Vec<u8>> = RefCell::default();
}

/// The page never looks inside it.
#[repr(C)]
struct Work<'a>(&'a mut dyn FnMut());

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Hands `work` back to `resume`.
    #[expect(improper_ctypes, reason = "only the pointer crosses")]
    safe fn on_fresh_stack(work: &mut Work);
    safe fn tell_progress(share: f64);
    /// Hears the reply that stands if the page stops the call.
    fn tell_interim_reply(from: *const u8, length: usize);
    /// Writes as much of Scrabble's word list as there is room for, and answers its whole length.
    fn copy_words(to: *mut u8, room: usize) -> usize;
}

fn workbench() -> Workbench {
    Workbench::new(
        |work| on_fresh_stack(&mut Work(work)),
        words,
        |share| tell_progress(share),
        // SAFETY: the page only reads these bytes, and keeps no pointer to them.
        |json| unsafe { tell_interim_reply(json.as_ptr(), json.len()) },
    )
}

fn words() -> String {
    // SAFETY: the page writes at most `room` bytes, which the slice has.
    let copy = |to: &mut [u8]| unsafe { copy_words(to.as_mut_ptr(), to.len()) };
    let mut bytes = vec![0; copy(&mut [])];
    copy(&mut bytes);
    String::from_utf8(bytes).unwrap_or_default()
}

#[unsafe(no_mangle)]
extern "C" fn resume(work: &mut Work) {
    work.0();
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    TEXT.set(vec![0; length]);
    reply()
}

/// Answers the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn run() -> usize {
    let answer = if cfg!(feature = "player") {
        Workbench::call_as_player
    } else {
        Workbench::call
    };
    let reply = WORKBENCH
        .with_borrow_mut(|workbench| answer(workbench, &String::from_utf8_lossy(&TEXT.take())));
    let length = reply.len();
    TEXT.set(reply.into_bytes());
    length
}

#[unsafe(no_mangle)]
extern "C" fn reply() -> *mut u8 {
    TEXT.with_borrow_mut(|text| text.as_mut_ptr())
}
