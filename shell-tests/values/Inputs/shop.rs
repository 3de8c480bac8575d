// Each function is on one line, and so has one place for a breakpoint.
use std::fmt;
use store::Area;
mod store {
    pub struct Cart { pub items: u32 }
    impl Cart {
        pub fn new() -> Cart { Cart { items: 0 } } // new
        pub fn add<T: Into<u32>>(&mut self, more: T) { self.items += more.into() } // add
        pub fn total(&self) -> u32 { self.items } // total
    }
    impl Drop for Cart {
        fn drop(&mut self) { self.items = 0 } // drop
    }
    pub struct Stack<T>(pub Vec<T>);
    impl<T> Stack<T> {
        pub fn put(&mut self, value: T) { self.0.push(value) } // put
    }
    pub fn weigh<T>(value: T) -> T { value } // weigh
    #[inline(always)]
    pub fn quick<T: Copy>(value: T) -> T { weigh(value) } // quick
    pub trait Area {
        fn area(&self) -> u32;
        fn twice(&self) -> u32 { self.area() * 2 } // twice
    }
    impl Area for u32 {
        fn area(&self) -> u32 { *self } // number
    }
    impl Area for super::Shape {
        fn area(&self) -> u32 { 1 } // shape
    }
    impl super::Shape {
        pub fn elsewhere(&self) -> u32 { 2 } // elsewhere
    }
    #[no_mangle]
    pub extern "C" fn exported() -> u32 { 3 } // exported
    pub fn r#match() -> u32 { 4 } // match
    pub fn größe() -> u32 { 5 } // size
}
pub struct Shape;
impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result { out.write_str("o") } // display
}
impl fmt::Debug for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result { out.write_str("?") } // debug
}

#[no_mangle]
pub extern "C" fn open_shop() {
    let mut cart = store::Cart::new();
    cart.add(1u8);
    store::Stack(vec![]).put(store::quick(cart.total()));
    store::quick(1.5);
    println!("{} {:?}", Shape, Shape);
    let _ = 3u32.twice() + Shape.twice() + Shape.elsewhere();
    let _ = store::exported() + store::r#match() + store::größe();
}
#[allow(dead_code)]
fn main() { open_shop() }
