// What the test programs share. Frames are overwritten when they are freed, and the stack before
// each resume, so that anything kept in the wrong place shows in the output.
#pragma once

#include <coroutine>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

struct Noisy {
    const char *name;
    explicit Noisy(const char *name) : name(name)
    {
        std::printf("make %s\n", name);
    }
    Noisy(const Noisy &other) : name(other.name)
    {
        std::printf("copy %s\n", name);
    }
    ~Noisy()
    {
        std::printf("drop %s\n", name);
    }
};

[[gnu::noinline]] inline void scribble_on_stack()
{
    volatile char bytes[4096];
    for (volatile char &byte : bytes)
        byte = 0x5a;
}

struct FrameAllocator {
    static void *operator new(std::size_t size)
    {
        std::puts("allocate frame");
        return std::memset(std::aligned_alloc(256, (size + 255) / 256 * 256), 0x3c, size);
    }
    static void operator delete(void *frame, std::size_t size)
    {
        std::puts("free frame");
        explicit_bzero(frame, size);
        std::free(frame);
    }
};

template <class Value> struct Generator {
    struct promise_type : FrameAllocator {
        Value value;
        Generator get_return_object()
        {
            return Generator(Handle::from_promise(*this));
        }
        std::suspend_always initial_suspend()
        {
            return {};
        }
        std::suspend_always final_suspend() noexcept
        {
            return {};
        }
        std::suspend_always yield_value(Value next)
        {
            value = next;
            return {};
        }
        void return_void()
        {
        }
        void unhandled_exception()
        {
            throw;
        }
    };
    using Handle = std::coroutine_handle<promise_type>;

    Handle handle;
    explicit Generator(Handle handle) : handle(handle)
    {
    }
    Generator(Generator &&other) : handle(std::exchange(other.handle, {}))
    {
    }
    ~Generator()
    {
        if (handle)
            handle.destroy();
    }
    bool next()
    {
        scribble_on_stack();
        handle.resume();
        return !handle.done();
    }
    Value &value()
    {
        return handle.promise().value;
    }
};

inline void print_all(Generator<long> generator)
{
    while (generator.next())
        std::printf("%ld\n", generator.value());
}
