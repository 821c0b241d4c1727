// DetourCrowd's side of bench/crowds. It receives a mesh, its settings and the agents' starting points. Then, for each
// list of orders that it receives, it runs one step, and sends the nanoseconds that it took and the agents' positions.
#include <DetourCrowd.h>

#include "navigation.h"

namespace {

constexpr float ACCELERATION = 20;

// The quality that Detour's demo calls medium.
void useMediumAvoidance(dtCrowd& crowd) {
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 2;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
}

// rangeInRadii: how far the agent looks for others and for walls.
dtCrowdAgentParams agentOf(float radius, float speed, float rangeInRadii, float separation) {
    dtCrowdAgentParams agent{};
    agent.radius = radius;
    agent.height = 2;
    agent.maxSpeed = speed;
    agent.maxAcceleration = ACCELERATION;
    agent.collisionQueryRange = rangeInRadii * radius;
    agent.pathOptimizationRange = 30 * radius;
    agent.separationWeight = separation;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_SEPARATION |
                        DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    return agent;
}

void walk(dtCrowd& crowd, int agent, const Point& goal) {
    dtPolyRef polygon = 0;
    Point onMesh;
    crowd.getNavMeshQuery()->findNearestPoly(goal.data(), crowd.getQueryHalfExtents(), crowd.getFilter(0), &polygon,
                                             onMesh.data());
    require(crowd.requestMoveTarget(agent, polygon, onMesh.data()), "find an agent's goal");
}

}  // namespace

int main() {
    dtNavMesh mesh;
    receiveMesh(mesh);
    const Message settings = receive();
    const dtCrowdAgentParams body = agentOf(settings[0], settings[1], settings[2], settings[3]);
    const float stepSeconds = settings[4];
    const Message starts = receive();
    const int count = starts.size() / 2;

    dtCrowd crowd;
    require(crowd.init(count, body.radius, &mesh), "prepare its crowd");
    useMediumAvoidance(crowd);
    for (int agent = 0; agent < count; agent++) {
        require(crowd.addAgent(pointAt(starts, 2 * agent).data(), &body) == agent, "add an agent");
    }

    std::vector<double> stopWithin(count);
    while (true) {
        // Each order is four numbers: the agent, its goal, and the distance from the goal at which it stops.
        const Message orders = receive();
        const Stopwatch stopwatch;
        for (std::size_t i = 0; i < orders.size(); i += 4) {
            walk(crowd, orders[i], pointAt(orders, i + 1));
            stopWithin[orders[i]] = orders[i + 3];
        }
        crowd.update(stepSeconds, nullptr);
        send({stopwatch.nanos()});

        Message positions;
        for (int agent = 0; agent < count; agent++) {
            const dtCrowdAgent& state = *crowd.getAgent(agent);
            positions.insert(positions.end(), {state.npos[0], state.npos[2]});
            if (distance(state.npos, state.targetPos) < stopWithin[agent]) {
                crowd.resetMoveTarget(agent);
            }
        }
        send(positions);
    }
}
