// The front end turns checked code's calls of these library functions into calls of the stand-ins here.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <istream>
#include <ostream>

#include "sim/cudart/client/connection.hpp"
#include "sim/cudart/client/host_accesses.hpp"

using namespace kernelab::sim::cudart;

extern "C" {

// A file may be shorter than was asked for, so only what has been read counts.
std::size_t kernelab_checked_fread(void* to, std::size_t size, std::size_t count, std::FILE* file) {
    const std::size_t read = std::fread(to, size, count, file);
    check_range(to, size * read, HostAccess::write);
    return read;
}

std::size_t kernelab_checked_fwrite(const void* from, std::size_t size, std::size_t count, std::FILE* file) {
    check_range(from, size * count, HostAccess::read);
    return std::fwrite(from, size, count, file);
}

// std::istream::read() and std::ostream::write(), by their symbols.
void* kernelab_checked__ZNSi4readEPcl(std::istream& stream, char* to, std::streamsize size) {
    check_range(to, stream.read(to, size).gcount(), HostAccess::write);
    return &stream;
}

void* kernelab_checked__ZNSo5writeEPKcl(std::ostream& stream, const char* from, std::streamsize size) {
    check_range(from, size, HostAccess::read);
    return &stream.write(from, size);
}

// Programs compare a short string with the start of a longer one, so only bytes up to a difference count.
int kernelab_checked_memcmp(const unsigned char* first, const unsigned char* second, std::size_t size) {
    const int order = std::memcmp(first, second, size);
    if (order != 0) size = std::mismatch(first, first + size, second).first - first + 1;
    check_range(first, size, HostAccess::read);
    check_range(second, size, HostAccess::read);
    return order;
}

[[noreturn]] void kernelab_checked___assert_fail(const char* condition, const char* file, int line) {
    converse({.name = "host assertion", .place = running_place(), .bytes = condition});
    std::fprintf(stderr, "%s:%d: `%s` is false.\n", file, line,
                 condition);  // a child of fork() has no device
    std::abort();
}

}  // extern "C"
