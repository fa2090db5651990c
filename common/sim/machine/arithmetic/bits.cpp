// Moves, selections, logic, shifts and bit fields.

#include <algorithm>
#include <bit>
#include <cstdint>

#include "sim/machine/arithmetic/builders.hpp"

namespace kernelab::sim::machine {
namespace {

using Word = std::uint32_t;

template <class T>
constexpr unsigned width = 8 * sizeof(T);

template <class T>
T low_ones(unsigned count) {
    return count >= width<T> ? ~T{0} : (T{1} << count) - 1;
}

Form retyped(Form form, ptx::Type type) {
    const ptx::Type old = std::exchange(form.result, type);
    std::ranges::replace(form.sources, old, type);
    return form;
}

/// These treat each bit alike, so one loop serves all types that fit `T`.
template <class T>
void add_bitwise_forms(Forms& forms, ptx::Type type) {
    const std::string suffix = suffix_of(type);
    forms["mov" + suffix] = retyped(by_warp([](T a) { return a; }), type);
    if (type.kind != ptx::Type::predicate) {
        Form& select = forms["selp" + suffix] =
            retyped(by_warp([](T a, T b, bool c) { return c ? a : b; }), type);
        select.flow = DataFlow::select;
    }
    if (type.kind != ptx::Type::untyped && type.kind != ptx::Type::predicate) return;
    forms["and" + suffix] = retyped(by_warp([](T a, T b) { return a & b; }), type);
    forms["or" + suffix] = retyped(by_warp([](T a, T b) { return a | b; }), type);
    forms["xor" + suffix] = retyped(by_warp([](T a, T b) { return a ^ b; }), type);
    forms["not" + suffix] = retyped(by_warp([](T a) { return ~a; }), type);
}

/// Unlike the host's, a shift by the width or more leaves nothing but the sign.
template <class T>
void add_shifts(Forms& forms) {
    using Signed = std::make_signed_t<T>;
    const std::string bits = std::to_string(width<T>);
    forms["shl.b" + bits] = by_warp([](T a, Word count) -> T { return count < width<T> ? a << count : 0; });
    forms["shr.b" + bits] = forms["shr.u" + bits] =
        by_warp([](T a, Word count) -> T { return count < width<T> ? a >> count : 0; });
    forms["shr.s" + bits] =
        by_warp([](Signed a, Word count) -> Signed { return a >> std::min(count, width<T> - 1); });
}

/// Of a 32-bit field's position and length only the low bytes count.
template <class T>
Word field_operand(Word value) {
    return sizeof(T) == 4 ? value & 0xff : value;
}

template <class T, bool is_signed>
T extract_field(T a, Word position, Word length) {
    position = std::min(field_operand<T>(position), width<T>);
    length = std::min(field_operand<T>(length), width<T>);
    if (length == 0) return 0;
    const unsigned present = std::min(length, width<T> - position);
    const T field = present == 0 ? 0 : a >> position & low_ones<T>(present);
    const bool is_negative = is_signed && (a >> std::min(position + length - 1, width<T> - 1) & 1) != 0;
    return is_negative ? field | ~low_ones<T>(present) : field;
}

template <class T>
void add_field_forms(Forms& forms) {
    const std::string bits = std::to_string(width<T>);
    forms["popc.b" + bits] = by_lane([](T a) -> Word { return std::popcount(a); });
    forms["clz.b" + bits] = by_lane([](T a) -> Word { return std::countl_zero(a); });
    forms["bfind.u" + bits] = by_lane([](T a) -> Word { return std::bit_width(a) - 1; });
    forms["brev.b" + bits] = by_lane([](T a) {
        T reversed = 0;
        for (unsigned i = 0; i < width<T>; ++i) reversed = reversed << 1 | (a >> i & 1);
        return reversed;
    });
    forms["bfe.u" + bits] =
        by_lane([](T a, Word at, Word length) { return extract_field<T, false>(a, at, length); });
    forms["bfe.s" + bits] =
        by_lane([](T a, Word at, Word length) { return extract_field<T, true>(a, at, length); });
    forms["bfi.b" + bits] = by_lane([](T field, T into, Word position, Word length) -> T {
        position = field_operand<T>(position);
        if (position >= width<T>) return into;
        const T mask = low_ones<T>(field_operand<T>(length)) << position;
        return (into & ~mask) | (field << position & mask);
    });
}

std::uint64_t joined(Word low, Word high) { return std::uint64_t{high} << 32 | low; }

Word permute_bytes(Word low, Word high, Word selectors) {
    Word result = 0;
    for (unsigned i = 0; i < 4; ++i) {
        const Word selector = selectors >> 4 * i;
        const Word byte = joined(low, high) >> 8 * (selector & 7) & 0xff;
        result |= ((selector & 8) == 0 ? byte : byte < 0x80 ? 0 : 0xff) << 8 * i;
    }
    return result;
}

/// Bit `abc` of the table is the result for those three bits.
Word look_up_bits(Word a, Word b, Word c, Word table) {
    Word result = 0;
    for (unsigned entry = 0; entry < 8; ++entry) {
        if ((table >> entry & 1) != 0)
            result |= ((entry & 4) != 0 ? a : ~a) & ((entry & 2) != 0 ? b : ~b) & ((entry & 1) != 0 ? c : ~c);
    }
    return result;
}

Word find_nth_set_bit(Word mask, Word base, std::int32_t offset) {
    if (offset == 0) return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
    const int step = offset > 0 ? 1 : -1;
    for (Word position = base; position < 32; position += step) {
        if ((mask >> position & 1) != 0) offset -= step;
        if (offset == 0) return position;
    }
    return ~0U;
}

}  // namespace

void add_bit_forms(Forms& forms) {
    for (const char* name : {"pred", "b16", "u16", "s16", "b32", "u32", "s32", "f32"})
        add_bitwise_forms<Word>(forms, *ptx::type_named(name));
    for (const char* name : {"b64", "u64", "s64", "f64"})
        add_bitwise_forms<std::uint64_t>(forms, *ptx::type_named(name));
    forms["and.pred"].flow = DataFlow::logical_and;
    forms["or.pred"].flow = DataFlow::logical_or;

    add_shifts<std::uint16_t>(forms);
    add_shifts<Word>(forms);
    add_shifts<std::uint64_t>(forms);
    add_field_forms<Word>(forms);
    add_field_forms<std::uint64_t>(forms);

    forms["shf.l.wrap.b32"] =
        by_warp([](Word a, Word b, Word n) -> Word { return joined(a, b) << n % 32 >> 32; });
    forms["shf.r.wrap.b32"] = by_warp([](Word a, Word b, Word n) -> Word { return joined(a, b) >> n % 32; });
    forms["shf.l.clamp.b32"] =
        by_lane([](Word a, Word b, Word n) -> Word { return joined(a, b) << std::min(n, 32U) >> 32; });
    forms["shf.r.clamp.b32"] =
        by_lane([](Word a, Word b, Word n) -> Word { return joined(a, b) >> std::min(n, 32U); });
    forms["prmt.b32"] =
        by_lane([](Word a, Word b, Word selectors) { return permute_bytes(a, b, selectors); });
    forms["lop3.b32"] =
        by_lane([](Word a, Word b, Word c, Word table) { return look_up_bits(a, b, c, table); });
    forms["fns.b32"] =
        by_lane([](Word mask, Word base, std::int32_t n) { return find_nth_set_bit(mask, base, n); });
}

}  // namespace kernelab::sim::machine
