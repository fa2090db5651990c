// Loads and stores with cache hints, and questions about an address's space.

#pragma once

#include <kernelab_device/specifiers.h>
#include <stddef.h>

KERNELAB_DEVICE unsigned __isGlobal(const void* pointer) { return __nvvm_isspacep_global(pointer); }
KERNELAB_DEVICE unsigned __isShared(const void* pointer) { return __nvvm_isspacep_shared(pointer); }
KERNELAB_DEVICE unsigned __isConstant(const void* pointer) { return __nvvm_isspacep_const(pointer); }
KERNELAB_DEVICE unsigned __isLocal(const void* pointer) { return __nvvm_isspacep_local(pointer); }

#define KERNELAB_ADDRESS_SPACE(name, number)                                        \
    KERNELAB_DEVICE size_t __cvta_generic_to_##name(const void* pointer) {          \
        return (size_t)(__attribute__((address_space(number))) const void*)pointer; \
    }                                                                               \
    KERNELAB_DEVICE void* __cvta_##name##_to_generic(size_t address) {              \
        return (void*)(__attribute__((address_space(number))) void*)address;        \
    }
KERNELAB_ADDRESS_SPACE(global, 1)
KERNELAB_ADDRESS_SPACE(shared, 3)
KERNELAB_ADDRESS_SPACE(constant, 4)
KERNELAB_ADDRESS_SPACE(local, 5)
#undef KERNELAB_ADDRESS_SPACE

namespace kernelab_sim {

/// `type` is T, if that is a number or a vector that one instruction can move. CUDA has hints for no other.
template <class T,
          bool = (std::is_arithmetic_v<T> || std::is_class_v<T>)&&sizeof(T) == alignof(T) && sizeof(T) <= 16>
struct OneAccess {};
template <class T>
struct OneAccess<T, true> {
    using type = T;
};

}  // namespace kernelab_sim

// A register may be wider than what is loaded into it or stored from it.
#define KERNELAB_LOAD(name, mode)                                                      \
    template <class T>                                                                 \
    KERNELAB_DEVICE typename kernelab_sim::OneAccess<T>::type name(const T* pointer) { \
        const size_t address = __cvta_generic_to_global(pointer);                      \
        unsigned long long bits[2];                                                    \
        if constexpr (sizeof(T) == 16) {                                               \
            asm volatile("ld.global." mode ".v2.b64 {%0, %1}, [%2];"                   \
                         : "=l"(bits[0]), "=l"(bits[1])                                \
                         : "l"(address)                                                \
                         : "memory");                                                  \
        } else {                                                                       \
            asm volatile("ld.global." mode ".u%2 %0, [%1];"                            \
                         : "=l"(bits[0])                                               \
                         : "l"(address), "n"(8 * sizeof(T))                            \
                         : "memory");                                                  \
        }                                                                              \
        T value;                                                                       \
        __builtin_memcpy(&value, bits, sizeof value);                                  \
        return value;                                                                  \
    }
#define KERNELAB_STORE(name, mode)                                                                           \
    template <class T>                                                                                       \
    KERNELAB_DEVICE void name(T* pointer, typename kernelab_sim::OneAccess<T>::type value) {                 \
        const size_t address = __cvta_generic_to_global(pointer);                                            \
        unsigned long long bits[2] = {};                                                                     \
        __builtin_memcpy(bits, &value, sizeof value);                                                        \
        if constexpr (sizeof(T) == 16) {                                                                     \
            asm volatile("st.global." mode ".v2.b64 [%0], {%1, %2};" ::"l"(address), "l"(bits[0]),           \
                         "l"(bits[1])                                                                        \
                         : "memory");                                                                        \
        } else {                                                                                             \
            asm volatile("st.global." mode ".u%2 [%0], %1;" ::"l"(address), "l"(bits[0]), "n"(8 * sizeof(T)) \
                         : "memory");                                                                        \
        }                                                                                                    \
    }
KERNELAB_LOAD(__ldg, "nc")
KERNELAB_LOAD(__ldca, "ca")
KERNELAB_LOAD(__ldcg, "cg")
KERNELAB_LOAD(__ldcs, "cs")
KERNELAB_LOAD(__ldlu, "lu")
KERNELAB_LOAD(__ldcv, "cv")
KERNELAB_STORE(__stwb, "wb")
KERNELAB_STORE(__stcg, "cg")
KERNELAB_STORE(__stcs, "cs")
KERNELAB_STORE(__stwt, "wt")
#undef KERNELAB_LOAD
#undef KERNELAB_STORE
