// Detour's side of bench/paths. It receives a mesh and the queries, and sends the paths' lengths. Then, for each
// duration that it receives, it repeats the queries for that long and sends the nanoseconds that one took.
#include "navigation.h"

int main() {
    dtNavMesh mesh;
    const int polygons = receiveMesh(mesh);
    // Each search clears a table that grows with the node pool, so the pool is no larger than the mesh needs.
    PathFinder finder(mesh, std::min(polygons + 4, PathFinder::MAX_NODES), 0.01f);
    const Message queries = receive();
    send(finder.lengths(queries));

    while (true) {
        const double duration = receive()[0];
        const Stopwatch stopwatch;
        double answered = 0;
        do {
            finder.answerAll(queries);
            answered += queries.size() / 4;
        } while (stopwatch.nanos() < duration);
        send({stopwatch.nanos() / answered});
    }
}
