package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.server.zone.crowd.Body.Role;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The neighbours of the body that is being steered: which of them give way to it, and which it would run into. */
final class NeighbourSet {
    /** How long a standing player holds up another body before stepping aside. */
    private static final int PLAYERS_PATIENCE = FrameRate.PER_SECOND;

    /** After this long, bodies of equal rank no longer go by who is ahead, which can be circular, but by id. */
    private static final int FRAMES_UNTIL_STRICT_ORDER = 2 * FrameRate.PER_SECOND;

    // What it costs to make a neighbour give way, where 1 is the worth of a whole lookahead of progress.
    private static final double COST_OF_MOVING_IDLE = 0.7;
    private static final double COST_OF_MOVING_WALKER = 0.6;

    // How far apart centres are kept, in the two radii. The slack in a queue is what keeps a door from jamming: the
    // body in front can always squeeze nearer to its neighbours than they stand to it.
    private static final double TIGHT = ContactResolver.MIN_SEPARATION + 0.015;
    private static final double IN_QUEUE = 1.3;

    /** Bodies that wait for oncoming traffic leave room for it to pass between them. */
    private static final double LETTING_THROUGH = 2.2;

    private static final int SAME_CORNER = 4 * Position.PER_TILE;

    private static final class Neighbour {
        final Body body;
        final double dx;
        final double dy;
        final double stepX;
        final double stepY;
        final double contact;
        final double clearanceSquared;
        boolean givesWay;
        double cost;

        Neighbour(Body self, Body body, double spacing) {
            this.body = body;
            dx = body.x() - self.x();
            dy = body.y() - self.y();
            stepX = body.stepX();
            stepY = body.stepY();
            contact = self.radius() + body.radius();
            // Bodies that are nearer than they like may still slide past each other.
            double least = TIGHT * contact;
            double liked = spacing * contact;
            clearanceSquared = Math.max(least * least, Math.min(liked * liked, 0.9 * (dx * dx + dy * dy)));
        }

        boolean isAdjacent() {
            return dx * dx + dy * dy < 2 * clearanceSquared;
        }

        /** The frames until a body that starts at an offset, after a delay, touches this one; infinite if never. */
        double framesToContact(double fromX, double fromY, double delay, double ownX, double ownY) {
            double x = dx + delay * stepX - fromX;
            double y = dy + delay * stepY - fromY;
            if (x * ownX + y * ownY <= 0) {
                return Double.POSITIVE_INFINITY;
            }
            double closingX = ownX - stepX;
            double closingY = ownY - stepY;
            double closing = x * closingX + y * closingY;
            double speedSquared = closingX * closingX + closingY * closingY;
            double discriminant = closing * closing - speedSquared * (x * x + y * y - clearanceSquared);
            return closing <= 0 || discriminant <= 0
                    ? Double.POSITIVE_INFINITY
                    : Math.max(0, (closing - Math.sqrt(discriminant)) / speedSquared);
        }
    }

    private final Body self;
    private final long frame;
    private final int speed;
    private final List<Neighbour> neighbours;
    private final List<Neighbour> claimants = new ArrayList<>();
    private boolean opposed;
    private @Nullable Direction pressure;

    NeighbourSet(Body self, List<Body> near, long frame) {
        this.self = self;
        this.frame = frame;
        speed = self.speed();
        neighbours = new ArrayList<>(near.size());
        int adjacent = 0;
        for (Body other : near) {
            if (other != self) {
                Neighbour neighbour = classify(other);
                neighbours.add(neighbour);
                // Those that touch come first, since they rule out most directions at once.
                if (!neighbour.givesWay && neighbour.isAdjacent()) {
                    Collections.swap(neighbours, adjacent++, neighbours.size() - 1);
                }
            }
        }
    }

    private Neighbour classify(Body other) {
        boolean bothWalk = self.role() == Role.WALKING && other.role() == Role.WALKING;
        if (bothWalk && self.rightOfWay().ticket() != other.rightOfWay().ticket() && goSameWay(self, other)) {
            self.rightOfWay().shareWith(other.rightOfWay());
        }
        if (givesWay(other, self)) {
            var neighbour = new Neighbour(self, other, other.isTravelling() ? TIGHT : 1);
            double cost = other.isTravelling() ? COST_OF_MOVING_WALKER : COST_OF_MOVING_IDLE;
            neighbour.givesWay = true;
            neighbour.cost = self.role() == Role.DRIVEN ? 0 : cost;
            return neighbour;
        }
        if (other.isTravelling() && self.isTravelling()) {
            self.progress().waitFor(other.progress());
        }
        // Round a bend, those who retreat together head different ways, but must not wait for each other.
        boolean retreatsWith = self.isYielding(frame) && (self.follows(other) || other.isYielding(frame));
        boolean opposes = bothWalk
                && !retreatsWith
                && other.rightOfWay().ticket() < self.rightOfWay().ticket()
                && !other.wanted().isRoughly(self.wanted());
        opposed |= opposes;
        double inLine = other.isMoving() ? TIGHT : IN_QUEUE;
        double spacing = other.isWaitingForTraffic() && !opposes ? LETTING_THROUGH : inLine;
        var neighbour = new Neighbour(self, other, bothWalk ? spacing : 1);
        PathReservation claim = other.claim();
        // The path of a retreat is the way out. Dodging the target's claim would only lead into the corner of a bend.
        boolean isLeaving = retreatsWith && self.isTravelling() && self.follows(other);
        if (claim != null && !isLeaving && givesWay(self, other)) {
            // There is no need to keep out of the way of a body that is walking away ahead.
            boolean leads = self.isTravelling() && claim.direction().dot(self.wanted()) > 0;
            boolean inside = claim.intrusion(self.x(), self.y(), neighbour.contact) > 0;
            if (!leads || (inside && !other.isMoving())) {
                claimants.add(neighbour);
                pressure = inside && pressure == null ? claim.direction() : pressure;
            }
        }
        return neighbour;
    }

    /** Whether two walkers belong to one stream: they head the same way, to the same corner or for the same place. */
    private static boolean goSameWay(Body a, Body b) {
        double alike = Direction.between(a.position(), a.goal()).dot(Direction.between(b.position(), b.goal()));
        return a.wanted().dot(b.wanted()) > 0.5
                && (alike > 0.9 || (alike > 0 && a.corner().distanceTo(b.corner()) < SAME_CORNER))
                && a.mesh().isClear(a.position(), b.position());
    }

    /** Whether a body gets out of another's way. It is never true in both directions. */
    private boolean givesWay(Body body, Body to) {
        if (body.role() == Role.HELD || body.role() == Role.DRIVEN || to.follows(body)) {
            return false;
        }
        if (body.isPlayer() && body.role() == Role.IDLE && !body.rightOfWay().isMakingWay()) {
            return to.isTravelling() && to.progress().framesStuck(frame) > PLAYERS_PATIENCE;
        }
        int order = body.rightOfWay().compareTo(to.rightOfWay());
        if (order != 0) {
            return order > 0;
        }
        // Within a group, the one behind gives way.
        if (body.wanted().dot(to.wanted()) > -0.9 && (isFlowing(body) || isFlowing(to))) {
            double lead = (to.x() - body.x()) * (to.wanted().x() + body.wanted().x())
                    + (to.y() - body.y()) * (to.wanted().y() + body.wanted().y());
            if (lead != 0) {
                return lead > 0;
            }
        }
        return body.id() > to.id();
    }

    /** Whether a walker that goes first is near, and on its way in another direction. */
    boolean isOpposed() {
        return opposed;
    }

    private boolean isFlowing(Body body) {
        return body.progress().framesStuck(frame) < FRAMES_UNTIL_STRICT_ORDER;
    }

    boolean givesWay(Body other) {
        for (Neighbour neighbour : neighbours) {
            if (neighbour.body == other) {
                return neighbour.givesWay;
            }
        }
        return false;
    }

    /** Makes the body go round those that have nowhere to go, and not through them. */
    void spareIdleBodies() {
        for (Neighbour neighbour : neighbours) {
            neighbour.givesWay &= neighbour.body.isTravelling();
        }
    }

    /** The first body that a walk along the path would touch within a distance, if any. */
    @Nullable
    Body firstOn(List<Position> path, double distance) {
        Position from = self.position();
        double walked = 0;
        for (int leg = 0; leg < path.size() && walked < distance; leg++) {
            Position to = path.get(leg);
            double length = Direction.distance(from, to);
            double stepX = (to.x() - from.x()) * (double) speed / Math.max(1, length);
            double stepY = (to.y() - from.y()) * (double) speed / Math.max(1, length);
            double soonest = Math.min(length, distance - walked) / speed;
            Body first = null;
            for (Neighbour neighbour : neighbours) {
                double frames = neighbour.framesToContact(
                        from.x() - self.x(), from.y() - self.y(), walked / speed, stepX, stepY);
                if (frames < soonest) {
                    soonest = frames;
                    first = neighbour.body;
                }
            }
            if (first != null) {
                return first;
            }
            walked += length;
            from = to;
        }
        return null;
    }

    /**
     * A straight walk as far as the neighbours allow.
     *
     * @param length up to the first body that does not give way
     * @param toll the cost of making the first one move that does
     * @param tollFrom the distance at which that one is met
     */
    record Run(double length, double toll, double tollFrom) {}

    /** @param atLeast a run that turns out shorter than this is of no use, and is not measured exactly */
    Run run(Direction direction, double distance, double atLeast) {
        double stepX = direction.x() * speed;
        double stepY = direction.y() * speed;
        double free = distance / speed;
        double tollFrom = Double.POSITIVE_INFINITY;
        double toll = 0;
        for (int i = 0; i < neighbours.size() && free * speed >= atLeast; i++) {
            Neighbour neighbour = neighbours.get(i);
            double frames = neighbour.framesToContact(0, 0, 0, stepX, stepY);
            if (!neighbour.givesWay) {
                free = frames < free ? frames : free;
            } else if (frames < tollFrom) {
                tollFrom = frames;
                toll = neighbour.cost;
            }
        }
        return new Run(free * speed, toll, tollFrom * speed);
    }

    /** The two directions in which the body would just slip past a neighbour. */
    List<Direction> tangentsOf(Body other) {
        for (Neighbour neighbour : neighbours) {
            if (neighbour.body == other) {
                double sine = Math.min(
                        1,
                        1.01
                                * Math.sqrt(neighbour.clearanceSquared
                                        / (neighbour.dx * neighbour.dx + neighbour.dy * neighbour.dy)));
                var turn = new Direction(Math.sqrt(1 - sine * sine), sine);
                Direction toward = Direction.between(self.position(), other.position());
                return List.of(toward.turned(turn), toward.turned(turn.mirrored()));
            }
        }
        return List.of();
    }

    /** How much the body would be in the way of those that it gives way to, if it stood at a point. */
    double intrusionAt(double x, double y) {
        double sum = 0;
        for (Neighbour neighbour : claimants) {
            PathReservation claim = neighbour.body.claim();
            sum += claim == null ? 0 : claim.intrusion(x, y, neighbour.contact);
        }
        return sum;
    }

    /** The direction of a claim that the body stands in, if there is one. */
    @Nullable
    Direction pressure() {
        return pressure;
    }

    boolean isPressed() {
        return pressure != null;
    }

    /** The neighbours that have to make way for a claim of the body's. */
    List<Body> inTheWayOf(PathReservation claim) {
        var found = new ArrayList<Body>();
        double stepX = claim.direction().x() * speed;
        double stepY = claim.direction().y() * speed;
        for (Neighbour neighbour : neighbours) {
            if (neighbour.givesWay && neighbour.framesToContact(0, 0, 0, stepX, stepY) * speed < claim.length()) {
                found.add(neighbour.body);
            }
        }
        return found;
    }
}
