// Meshes and path queries. Ninegrid's x and y are Detour's x and z, in tiles, and the ground is at height 0.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "channel.h"

using Point = std::array<float, 3>;

inline Point pointAt(const Message& message, std::size_t index) {
    return {static_cast<float>(message[index]), 0, static_cast<float>(message[index + 1])};
}

inline double distance(const float* a, const float* b) { return std::hypot(a[0] - b[0], a[2] - b[2]); }

// Makes a mesh of one tile from the messages that DetourPolygons sends, and returns the number of its polygons.
inline int receiveMesh(dtNavMesh& mesh) {
    const Message layout = receive();
    const Message coordinates = receive();
    const Message indexes = receive();
    const std::vector<unsigned short> vertices(coordinates.begin(), coordinates.end());
    const std::vector<unsigned short> polygons(indexes.begin(), indexes.end());

    dtNavMeshCreateParams tile{};
    tile.cs = tile.ch = layout[0];
    tile.nvp = layout[1];
    tile.verts = vertices.data();
    tile.vertCount = vertices.size() / 3;
    tile.polys = polygons.data();
    tile.polyCount = polygons.size() / (2 * tile.nvp);
    const std::vector<unsigned short> flags(tile.polyCount, 1);
    const std::vector<unsigned char> areas(tile.polyCount, 0);
    tile.polyFlags = flags.data();
    tile.polyAreas = areas.data();
    for (std::size_t i = 0; i < vertices.size(); i++) {
        tile.bmax[i % 3] = std::max(tile.bmax[i % 3], (vertices[i] + 1) * tile.cs);
    }
    tile.walkableClimb = 1;
    tile.buildBvTree = true;

    unsigned char* data;
    int size;
    require(dtCreateNavMeshData(&tile, &data, &size), "build the mesh");
    require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "load the mesh");
    return tile.polyCount;
}

// Answers queries from two points to a list of corners, and allocates nothing while it does.
class PathFinder {
public:
    static constexpr int MAX_NODES = 65535;

    // reach: how far from a point to look for its polygon. The less, the faster.
    PathFinder(const dtNavMesh& mesh, int nodes, float reach)
        : halfExtents{reach, 1, reach}, corridor(nodes), corners(3 * nodes) {
        require(dtStatusSucceed(query.init(&mesh, nodes)), "prepare its search");
    }

    // Each query is four numbers: the start and the goal.
    void answerAll(const Message& queries) {
        for (std::size_t i = 0; i < queries.size(); i += 4) {
            find(pointAt(queries, i), pointAt(queries, i + 2));
        }
    }

    // Each path's length, with the steps onto and off the mesh; NaN where it does not reach its goal.
    Message lengths(const Message& queries) {
        Message lengths;
        for (std::size_t i = 0; i < queries.size(); i += 4) {
            const Point goal = pointAt(queries, i + 2);
            const Point start = pointAt(queries, i);
            const int count = find(start, goal);
            const float* at = start.data();
            double length = 0;
            for (int corner = 0; corner < count; corner++) {
                length += distance(at, &corners[3 * corner]);
                at = &corners[3 * corner];
            }
            const double rest = distance(at, goal.data());
            lengths.push_back(rest <= 2 * halfExtents[0] ? length + rest : NAN);
        }
        return lengths;
    }

    // Returns the number of corners, the start included.
    int find(const Point& from, const Point& to) {
        dtPolyRef first = 0, last = 0;
        Point start, goal;
        query.findNearestPoly(from.data(), halfExtents.data(), &filter, &first, start.data());
        query.findNearestPoly(to.data(), halfExtents.data(), &filter, &last, goal.data());
        int polygons = 0, count = 0;
        if (first != 0 && last != 0) {
            query.findPath(first, last, start.data(), goal.data(), &filter, corridor.data(), &polygons, corridor.size());
            query.findStraightPath(start.data(), goal.data(), corridor.data(), polygons, corners.data(), nullptr,
                                   nullptr, &count, corners.size() / 3);
        }
        return count;
    }

private:
    const Point halfExtents;
    const dtQueryFilter filter;
    dtNavMeshQuery query;
    std::vector<dtPolyRef> corridor;
    std::vector<float> corners;
};
