// DetourTileCache's side of bench/obstacles. It receives its settings and a grid map. Then, in each round, it receives
// boxes and queries, does what the Java side's Round describes, and sends what it measured.
//
// A "cell" is a square of the grid map, and a "tile" is the part of the mesh that Detour rebuilds at once.
#include <DetourCommon.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <cstddef>
#include <cstring>

#include "navigation.h"

namespace {

constexpr int MAX_BOXES = 256;

// How far Detour may move a wall, in voxels.
constexpr float EDGE_ERROR = 1.3f;

// A polygon reference has 32 bits, of which Detour keeps ten for itself.
constexpr int TILE_AND_POLYGON_BITS = 22;

// In the order of Detour's directions.
constexpr int NEIGHBOURS[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

// The voxels on which an agent with a radius of one voxel can stand.
class Ground {
public:
    Ground(int columns, const Message& openCells, int voxelsPerCell)
        : width(columns * voxelsPerCell), height(openCells.size() / columns * voxelsPerCell), voxels(width * height) {
        const auto isOpen = [&](int x, int y) { return openCells[y / voxelsPerCell * columns + x / voxelsPerCell] != 0; };
        for (int y = 1; y < height - 1; y++) {
            for (int x = 1; x < width - 1; x++) {
                voxels[y * width + x] =
                    isOpen(x, y) && isOpen(x - 1, y) && isOpen(x + 1, y) && isOpen(x, y - 1) && isOpen(x, y + 1);
            }
        }
    }

    bool isWalkable(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height && voxels[y * width + x]; }

    const int width;
    const int height;

private:
    std::vector<unsigned char> voxels;
};

// Stores layers as they are, which is the fastest choice.
struct NoCompression : dtTileCacheCompressor {
    int maxCompressedSize(int size) override { return size; }

    dtStatus compress(const unsigned char* from, int size, unsigned char* to, int, int* written) override {
        std::memcpy(to, from, size);
        *written = size;
        return DT_SUCCESS;
    }

    dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override {
        return compress(from, size, to, room, written);
    }
};

// Working memory for rebuilding one tile, so that Detour does not pay for malloc.
class Arena : public dtTileCacheAlloc {
public:
    void reset() override { used = 0; }

    void* alloc(std::size_t bytes) override {
        const std::size_t start = used;
        used += bytes / sizeof(std::max_align_t) + 1;
        return used <= memory.size() ? &memory[start] : nullptr;
    }

    void free(void*) override {}

private:
    std::vector<std::max_align_t> memory = std::vector<std::max_align_t>(1 << 17);
    std::size_t used = 0;
};

struct AllPolygonsWalkable : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* tile, unsigned char*, unsigned short* flags) override {
        std::fill_n(flags, tile->polyCount, 1);
    }
};

class ChangingMesh {
public:
    ChangingMesh(const Ground& ground, int voxelsPerCell, int tileSize)
        : voxel(1.0f / voxelsPerCell), tileSize(tileSize) {
        const int columns = (ground.width + tileSize - 1) / tileSize;
        const int rows = (ground.height + tileSize - 1) / tileSize;

        dtNavMeshParams layout{};
        layout.tileWidth = layout.tileHeight = tileSize * voxel;
        layout.maxTiles = dtNextPow2(columns * rows);
        layout.maxPolys = 1 << (TILE_AND_POLYGON_BITS - dtIlog2(layout.maxTiles));
        require(dtStatusSucceed(mesh.init(&layout)), "prepare its mesh");

        dtTileCacheParams settings{};
        settings.cs = settings.ch = settings.walkableRadius = settings.walkableClimb = voxel;
        settings.width = settings.height = tileSize;
        settings.walkableHeight = 2;
        settings.maxSimplificationError = EDGE_ERROR;
        settings.maxTiles = layout.maxTiles;
        settings.maxObstacles = MAX_BOXES;
        require(dtStatusSucceed(cache.init(&settings, &arena, &compressor, &flagger)), "prepare its tile cache");

        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                addTile(ground, column, row);
            }
        }
    }

    // Detour does not grow an obstacle by the agent's radius, so this reaches into the next voxel on each side.
    dtObstacleRef add(const Point& least, const Point& most) {
        const Point low{least[0] - voxel / 2, -1, least[2] - voxel / 2};
        const Point high{most[0] + voxel / 2, 1, most[2] + voxel / 2};
        dtObstacleRef box;
        require(dtStatusSucceed(cache.addBoxObstacle(low.data(), high.data(), &box)), "add a box");
        update();
        return box;
    }

    void remove(dtObstacleRef box) {
        require(dtStatusSucceed(cache.removeObstacle(box)), "remove a box");
        update();
    }

    const dtNavMesh& navMesh() const { return mesh; }

    // How often a tile was too complex for Detour to build.
    int failedTiles() const { return failures; }

private:
    // Flat ground is a single layer, so the layer can be written directly, without Recast's rasterizer.
    void addTile(const Ground& ground, int column, int row) {
        dtTileCacheLayerHeader header{};
        header.magic = DT_TILECACHE_MAGIC;
        header.version = DT_TILECACHE_VERSION;
        header.tx = column;
        header.ty = row;
        dtVset(header.bmin, column * tileSize * voxel, 0, row * tileSize * voxel);
        dtVset(header.bmax, (column + 1) * tileSize * voxel, voxel, (row + 1) * tileSize * voxel);
        header.width = header.height = header.minx = header.miny = tileSize;

        std::vector<unsigned char> heights(tileSize * tileSize, 0xff);
        std::vector<unsigned char> areas(heights.size(), DT_TILECACHE_NULL_AREA);
        std::vector<unsigned char> links(heights.size());
        for (int y = 0; y < tileSize; y++) {
            for (int x = 0; x < tileSize; x++) {
                if (ground.isWalkable(column * tileSize + x, row * tileSize + y)) {
                    heights[y * tileSize + x] = 0;
                    areas[y * tileSize + x] = DT_TILECACHE_WALKABLE_AREA;
                    links[y * tileSize + x] = linksOf(ground, column * tileSize + x, row * tileSize + y, x, y);
                    header.minx = std::min<int>(header.minx, x);
                    header.maxx = std::max<int>(header.maxx, x);
                    header.miny = std::min<int>(header.miny, y);
                    header.maxy = y;
                }
            }
        }
        if (header.minx > header.maxx) {
            return;
        }
        unsigned char* data;
        int size;
        dtCompressedTileRef tile;
        require(dtStatusSucceed(
                    dtBuildTileCacheLayer(&compressor, &header, heights.data(), areas.data(), links.data(), &data, &size)),
                "store a layer");
        require(dtStatusSucceed(cache.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, &tile)), "add a tile");
        failures += dtStatusFailed(cache.buildNavMeshTile(tile, &mesh));
    }

    // A bit for each walkable neighbour: the low four for those in the same tile, and the high four for the others.
    unsigned char linksOf(const Ground& ground, int x, int y, int xInTile, int yInTile) const {
        unsigned char links = 0;
        for (int direction = 0; direction < 4; direction++) {
            const auto [dx, dy] = NEIGHBOURS[direction];
            if (ground.isWalkable(x + dx, y + dy)) {
                const bool inside =
                    std::min(xInTile + dx, yInTile + dy) >= 0 && std::max(xInTile + dx, yInTile + dy) < tileSize;
                links |= (inside ? 0x01 : 0x10) << direction;
            }
        }
        return links;
    }

    // Each call of Detour's update rebuilds at most one tile.
    void update() {
        for (bool finished = false; !finished;) {
            failures += dtStatusFailed(cache.update(0, &mesh, &finished));
        }
    }

    const float voxel;
    const int tileSize;
    Arena arena;
    NoCompression compressor;
    AllPolygonsWalkable flagger;
    dtNavMesh mesh;
    dtTileCache cache;
    int failures = 0;
};

}  // namespace

int main() {
    const Message settings = receive();
    const int voxelsPerCell = settings[0], tileSize = settings[1], columns = settings[2];
    ChangingMesh mesh(Ground(columns, receive(), voxelsPerCell), voxelsPerCell, tileSize);
    PathFinder finder(mesh.navMesh(), PathFinder::MAX_NODES, EDGE_ERROR / voxelsPerCell);

    while (true) {
        const Message boxes = receive();
        const Message queries = receive();
        Message changeNanos;
        std::vector<dtObstacleRef> added;
        for (std::size_t i = 0; i < boxes.size(); i += 4) {
            const Stopwatch adding;
            const dtObstacleRef box = mesh.add(pointAt(boxes, i), pointAt(boxes, i + 2));
            changeNanos.push_back(adding.nanos());
            added.push_back(box);
        }

        const Stopwatch searching;
        finder.answerAll(queries);
        const double searchNanos = searching.nanos();
        const Message lengths = finder.lengths(queries);

        const Stopwatch alternating;
        for (std::size_t i = 0; i < queries.size(); i += 4) {
            const std::size_t box = i / 4 % added.size();
            mesh.remove(added[box]);
            added[box] = mesh.add(pointAt(boxes, 4 * box), pointAt(boxes, 4 * box + 2));
            finder.find(pointAt(queries, i), pointAt(queries, i + 2));
        }
        const double alternatingNanos = alternating.nanos();

        for (const dtObstacleRef box : added) {
            const Stopwatch removing;
            mesh.remove(box);
            changeNanos.push_back(removing.nanos());
        }
        send({searchNanos, alternatingNanos, static_cast<double>(mesh.failedTiles())});
        send(changeNanos);
        send(lengths);
    }
}
