// The link to the Java side of a benchmark (DetourProcess), over standard input and output. A message is a 32-bit
// count and that many doubles, in this machine's byte order.
#pragma once

#include <DetourStatus.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Message = std::vector<double>;

// Ends the program once the Java side has closed the link.
inline Message receive() {
    std::int32_t count;
    if (std::fread(&count, sizeof count, 1, stdin) != 1) {
        std::exit(0);
    }
    Message message(count);
    if (std::fread(message.data(), sizeof(double), message.size(), stdin) != message.size()) {
        std::exit(1);
    }
    return message;
}

inline void send(const Message& message) {
    const std::int32_t count = message.size();
    std::fwrite(&count, sizeof count, 1, stdout);
    std::fwrite(message.data(), sizeof(double), message.size(), stdout);
    std::fflush(stdout);
}

inline void require(bool succeeded, const char* task) {
    if (!succeeded) {
        std::fprintf(stderr, "Detour could not %s.\n", task);
        std::exit(1);
    }
}

class Stopwatch {
public:
    double nanos() const { return std::chrono::duration<double, std::nano>(Clock::now() - start).count(); }

private:
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
};
