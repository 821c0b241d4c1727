package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.world.Position;

/** The stretch that a body means to walk next. Bodies that give way to it get out of that stretch. */
record PathReservation(Position start, Direction direction, double length) {
    /**
     * How much a body at a point is in the way: 0 if not at all, and more the deeper it is in the stretch and the nearer
     * its start. Where there is no room to step aside, a body therefore retreats.
     *
     * @param contact the distance at which the two bodies touch
     */
    double intrusion(double x, double y, double contact) {
        double dx = x - start.x();
        double dy = y - start.y();
        double along = dx * direction.x() + dy * direction.y();
        double across = dx * direction.y() - dy * direction.x();
        double beyond = Math.max(0, along - length);
        double squared = across * across + beyond * beyond;
        if (along <= 0 || squared >= 0.9 * contact * contact) {
            return 0;
        }
        return (1.2 - Math.sqrt(squared) / contact) * (2 - 1.5 * along / (length + contact));
    }
}
