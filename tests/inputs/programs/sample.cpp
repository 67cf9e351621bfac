// What changed in LLVM's syntax from clang 14 to 22: a vtable, asm goto, and a coroutine that can
// unwind. It exits with 42. make-samples puts its IR in ir.tar.xz.
// clang-format off
static void *frame;
static int total;

// NOLINTBEGIN(bugprone-std-namespace-modification): it stands in for <coroutine>
namespace std {
template <class Result, class...> struct coroutine_traits : Result {};
template <class = void> struct coroutine_handle {
    static coroutine_handle from_address(void *address) noexcept { frame = address; return {}; }
};
}
// NOLINTEND(bugprone-std-namespace-modification)

struct Task {
    using promise_type = Task;
    Task get_return_object() { return {}; }
    Task initial_suspend() noexcept { return {}; }
    Task final_suspend() noexcept { return {}; }
    void unhandled_exception() {}
    void return_void() {}
    bool await_ready() noexcept { return false; }
    void await_suspend(std::coroutine_handle<Task>) noexcept {}
    void await_resume() noexcept {}
};

struct Shape {
    virtual int sides() { return 4; }
};

Task add(Shape *shape, int extra)
{
    total += 10 * shape->sides() + extra;
    co_return;
}

int main()
{
    Shape shape;
    add(&shape, 2);
    asm goto("testl %0, %0; jnz %l1" : : "r"(total) : : too_early);
    __builtin_coro_resume(frame);
    return total;
too_early:
    return 1;
}
