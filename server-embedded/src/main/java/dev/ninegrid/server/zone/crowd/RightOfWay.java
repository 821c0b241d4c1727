package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.world.FrameRate;

/**
 * One body's priority, which decides who gives way when two meet. A lower rank goes first.
 *
 * <p>A walk draws a ticket when it begins, so the oldest walk ranks first, and every walk becomes the oldest in time. A
 * body that makes way for another inherits that one's rank meanwhile, so that those behind it make way in turn. This is
 * the priority inheritance of multi-agent path finding.
 */
final class RightOfWay {
    private static final long TICKETS_IN_FRAME = 1L << 20;
    private static final long PLAYERS_HEAD_START = 1L << 61;

    /** A body shares no ticket that is this much older than its own, or an endless stream could starve all others. */
    private static final long MAX_SHARED_AGE = 20 * FrameRate.PER_SECOND * TICKETS_IN_FRAME;

    private static final int INHERITANCE_FRAMES = 8;
    private static final long LAST = Long.MAX_VALUE;

    /** The ticket as it was drawn, before any was shared. */
    private long drawn = LAST;

    private long ticket = LAST;
    private long inherited = LAST;

    /** Through how many bodies the inherited rank has been passed on. */
    private int depth;

    private long inheritedUntil;

    void drawTicket(long frame, int unitId, boolean isPlayer) {
        drawn = frame * TICKETS_IN_FRAME + unitId % TICKETS_IN_FRAME - (isPlayer ? PLAYERS_HEAD_START : 0);
        ticket = drawn;
    }

    /** For a walk that gives way to all others. */
    void drawLastTicket() {
        drawn = LAST - 1;
        ticket = drawn;
    }

    void returnTicket() {
        drawn = LAST;
        ticket = LAST;
    }

    /** Bodies that walk the same way share their best ticket, so that they pass a narrow place as one group. */
    void shareWith(RightOfWay other) {
        long best = Math.min(ticket, other.ticket);
        accept(best);
        other.accept(best);
    }

    private void accept(long shared) {
        if (shared >= drawn - MAX_SHARED_AGE) {
            ticket = shared;
        }
    }

    void inheritFrom(RightOfWay other, long frame) {
        if (other.rank() < ticket && other.compareTo(this) <= 0) {
            inherited = other.rank();
            depth = other.depth + 1;
            inheritedUntil = frame + INHERITANCE_FRAMES;
        }
    }

    /** Puts the body ahead of the rest of its group for a moment, so that they back off from a jam. */
    void insist(long frame) {
        if (depth == 0) {
            inherited = ticket - 1;
            inheritedUntil = frame + INHERITANCE_FRAMES;
        }
    }

    /** Puts this body ahead of one that it cannot make way for, as in a dead end. */
    void overtake(RightOfWay other, long frame) {
        ticket = Math.min(ticket, other.rank() - 1);
        other.dropInherited();
        dropInherited();
        insist(frame);
    }

    /** Puts this body ahead of another for the rest of its walk. */
    void precede(RightOfWay other) {
        ticket = Math.min(ticket, other.ticket - 1);
    }

    /**
     * Has a body that makes way for the same walker give way to this one too. Returns whether that is a change.
     *
     * @param insists whether to do so even if the other had the rank passed on through fewer bodies
     */
    boolean relayTo(RightOfWay other, boolean insists) {
        boolean applies = other.depth == depth || (insists && other.depth < depth);
        boolean changes = applies && other.depth > 0 && other.inherited == inherited;
        other.depth = changes ? depth + 1 : other.depth;
        return changes;
    }

    void expire(long frame) {
        if (frame >= inheritedUntil) {
            dropInherited();
        }
    }

    /** An inherited rank is only for getting out of the way, and not for the body's own walk. */
    void dropInherited() {
        inherited = LAST;
        depth = 0;
    }

    long ticket() {
        return ticket;
    }

    boolean isMakingWay() {
        return depth > 0;
    }

    long rank() {
        return Math.min(ticket, inherited);
    }

    /** Negative if this one goes first, and 0 for two of one group. */
    int compareTo(RightOfWay other) {
        if (rank() != other.rank()) {
            return Long.compare(rank(), other.rank());
        }
        return depth != other.depth ? depth - other.depth : Long.compare(ticket, other.ticket);
    }
}
