package dev.ninegrid.fx.workbench.glossary;

import static dev.ninegrid.fx.language.UiText.later;

/** The engine's terms, as the tools define them to the user. */
public final class Glossary {
    public static final Term CELL = new Term(
            later("Cell"),
            later("One square of the grid that the server lays over the map. Each unit belongs to one cell."));
    public static final Term MARGIN = new Term(
            later("Margin"),
            later(
                    "A strip around a cell, a sixteenth of its width. A unit changes cell only once it is past the margin, so pacing along a border does not make units flicker."));
    public static final Term AOI = new Term(
            later("Area of interest"),
            later(
                    "Your cell and the eight around it. Your traffic depends on the units in these nine cells, and not on the size of the world."));
    public static final Term OUT_OF_VIEW = new Term(
            later("Out of view"),
            later("Your client has the map of the dark cells, but is not sent the units in them."));
    public static final Term ARRIVAL = new Term(
            later("Coming into view"),
            later(
                    "A unit entered your nine cells, or they moved over it. The server sent its whole state once, and from then on only what changes."));
    public static final Term LEAVE = new Term(
            later("Going out of view"),
            later(
                    "A unit left your nine cells or the game, or they moved away from it. Your client has forgotten it."));
    public static final Term FRAME = new Term(
            later("Frame"),
            later(
                    "One step of the zone, 40 ms long. The server numbers its frames and sends every one, even if it has no commands."));
    public static final Term COMMAND = new Term(
            later("Command"),
            later(
                    "An order in a frame, such as to walk or to stop. The server and every client that sees the unit apply it in the same frame."));
    public static final Term PLAYBACK_SPEED = new Term(
            later("Playback speed"),
            later(
                    "How fast your client plays frames. It is 1 at the server's pace, up to 2 while catching up, and 0 while the queue is empty."));
    public static final Term DEPTH = new Term(
            later("Depth"),
            later("The number of frames that have arrived and wait to be played. Each adds 40 ms of delay."));
    public static final Term TARGET_DEPTH = new Term(
            later("Target depth"),
            later(
                    "The depth that your client aims for. It grows with the jitter, so that a late frame still arrives before its turn."));
    public static final Term SLOT_COLOURS = new Term(
            later("Slot colours"),
            later(
                    "Grey frames have been played. Up to 4 waiting frames are blue, and play at the normal pace. Further ones are orange, and make playback speed up. With more than 25, the client skips ahead."));
    public static final Term RECOVERED = new Term(
            later("Recovered frame"),
            later(
                    "Its own datagram was lost or late, but a later datagram repeated it, so nothing had to be requested again."));
    public static final Term TRANSPORT = new Term(
            later("UDP and TCP"),
            later(
                    "Frames travel by UDP where it gets through. On TCP, one lost packet holds up everything behind it until it is sent again."));
    public static final Term CHECKSUM = new Term(
            later("Checksum"),
            later(
                    "A hash of the units in a cell, sent by the server. If your client computes the same one, its copy of that cell agrees with the server's."));
    public static final Term DESYNC = new Term(
            later("Desync"),
            later(
                    "A checksum did not match, so your client's copy of the world differs from the server's. The client repairs it with a snapshot."));
    public static final Term SNAPSHOT = new Term(
            later("Snapshot"),
            later("The whole state of the units in view, as opposed to the commands that change it."));
    public static final Term STALL = new Term(
            later("Stall"),
            later("Traffic is held up in both directions, and then arrives all at once. Nothing is lost."));
    public static final Term ROUND_TRIP =
            new Term(later("Round trip"), later("The time that a message takes to reach the server and come back."));
    public static final Term LATENCY = new Term(
            later("Latency"), later("The delay that the simulator adds to the round trip, half in each direction."));
    public static final Term JITTER =
            new Term(later("Jitter"), later("How much the delay varies from one packet to the next."));
    public static final Term LOSS = new Term(later("Loss"), later("The share of packets that never arrive."));
    public static final Term LOSS_BURSTS = new Term(
            later("Loss bursts"),
            later("Makes losses come in runs of about this length, as on a radio link, and not one by one."));
    public static final Term BANDWIDTH = new Term(
            later("Bandwidth"),
            later("The most that the simulated link carries in a second. Further traffic has to wait."));
    public static final Term TRAFFIC = new Term(
            later("Traffic"),
            later(
                    "The bytes that your client receives (in) and sends (out) each second, coloured by the kind of message."));
    public static final Term PREDICTION = new Term(
            later("Prediction"),
            later(
                    "Your client moves your own unit at once, without waiting a round trip for the server to confirm it."));
    public static final Term CORRECTION = new Term(
            later("Correction"),
            later(
                    "A check of the prediction against the server found your unit somewhere else, so the client moved it there."));
    public static final Term POSITION_RINGS = new Term(
            later("Position rings"),
            later(
                    "The server's position is the last one confirmed. The predicted one runs ahead of it. The drawn one follows the prediction, and smooths out corrections."));
    public static final Term FRAME_SYNC = new Term(
            later("Frame sync"),
            later(
                    "The server sends commands, and your client runs the same movement code, so it computes exactly the server's positions."));
    public static final Term STATE_SYNC = new Term(
            later("State sync"),
            later("The server sends positions ten times a second, and your client interpolates between them."));
    public static final Term POSITION_ERROR = new Term(
            later("Position error"),
            later(
                    "How far other units are drawn from where the server had them at that moment, over the last five seconds."));
    public static final Term KNOCKBACK = new Term(
            later("Knockback"),
            later("The server pushes your unit. Your client cannot predict that, so a correction follows."));
    public static final Term POLYGON = new Term(
            later("Convex polygon"),
            later("A piece of walkable ground. A unit can walk straight between any two points in it."));
    public static final Term OBSTACLE = new Term(
            later("Obstacle"),
            later("Something that the rules have put in the way while the game runs, such as a closed gate."));
    public static final Term SEARCH_NODE = new Term(
            later("Expanded node"),
            later(
                    "A part of a polygon's edge that the path search examined. The more there are, the longer the search took."));
    public static final Term WAYPOINT = new Term(
            later("Waypoint"),
            later(
                    "A corner of a unit's path. The server sends the next few, and clients walk the unit straight from one to the next."));
    public static final Term ZONE =
            new Term(later("Zone"), later("One running copy of a map, with its own units and frames."));
    public static final Term CELL_LOAD = new Term(
            later("Cell load"),
            later(
                    "The units in a cell, or the bytes or commands that it produces each second. Brighter cells have more."));
    public static final Term VIEW_AS =
            new Term(later("View as"), later("Shows the world as the server sends it to another player."));
    public static final Term BOT = new Term(later("Bot"), later("A simulated player that runs inside the server."));
    public static final Term BUDGET = new Term(
            later("Budget"),
            later(
                    "A zone has 40 ms for each frame. If it keeps taking longer, it falls behind and every player in it notices."));
    public static final Term PHASE = new Term(
            later("Phase"),
            later("One part of the server's work in a frame. The figures are its mean and its worst time."));
    public static final Term INBOX = new Term(
            later("Inbox depth"),
            later("The messages, such as players' inputs, that were waiting for the zone's thread."));
    public static final Term BACKLOG = new Term(
            later("Backlog"),
            later(
                    "The bytes that the server has for a client and could not send yet. It grows when the client's link is too slow."));
    public static final Term INPUT = new Term(
            later("Input"),
            later("A numbered request from your client, such as a click to walk. The server turns it into a command."));
    public static final Term JUMP = new Term(
            later("Jump"),
            later("A sudden change of position: a correction, a knockback, a teleport, a stall or a snapshot."));
    public static final Term ATTRIBUTE =
            new Term(later("Attribute"), later("A named value that the game keeps on a unit, such as its health."));
    public static final Term DEFAULTS = new Term(
            later("Defaults"),
            later("The attributes that were never set on this unit, and so have the game's default value."));
    public static final Term OWNER_ONLY =
            new Term(later("Owner only"), later("Attributes that are sent only to the player who owns the unit."));
    public static final Term SERVER_ONLY =
            new Term(later("Server only"), later("Attributes that players are never sent."));
    public static final Term HANDLER = new Term(
            later("Handler"),
            later(
                    "A function that the game's rules have registered for an action, a choice, a command, a timer or an event."));
    public static final Term TIMER =
            new Term(later("Timers"), later("The work that the rules have scheduled for this unit."));
    public static final Term WATCHER =
            new Term(later("Watchers"), later("The players who have this unit in view, and so receive its commands."));
    public static final Term JOURNAL = new Term(
            later("The last two minutes"),
            later(
                    "Your client always keeps them in memory, so you can save a recording after something has gone wrong."));
    public static final Term ZONE_RECORDING = new Term(
            later("Zone recording"),
            later(
                    "A recording of every unit in the zone, which the server writes on its own disk. It needs the debug role."));
    public static final Term CHROME_TRACE = new Term(
            later("Chrome trace"), later("A file of timings that trace viewers such as Perfetto show on a timeline."));

    private Glossary() {}
}
