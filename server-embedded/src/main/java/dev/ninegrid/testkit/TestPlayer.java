package dev.ninegrid.testkit;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.world.Position;
import java.util.List;

/** A scripted player. What it does goes through the same checks as a client's requests. */
public final class TestPlayer {
    private final TestWorld world;
    private final String name;
    private final RecordingGate gate = new RecordingGate();
    private final ZoneMessage.ConnectionRef connection = new ZoneMessage.ConnectionRef(gate, 1);
    private int lastInput;

    TestPlayer(TestWorld world, Identity identity) {
        this.world = world;
        name = identity.name();
        world.send(new ZoneMessage.Join(connection, identity, Wire.Sync.getDefaultInstance(), 0));
    }

    /**
     * The player as the rules see it. Ask again after a portal, since each zone has its own.
     *
     * @throws IllegalStateException if it has left
     */
    public Player player() {
        return world.playerCalled(name).orElseThrow(() -> new IllegalStateException(name + " has left the game."));
    }

    /** Clicks on a point, and lets time pass until the unit stands: there, as near as it can get, or beyond a portal. */
    public void walkTo(Point goal) {
        click(goal);
        world.runFrame();
        world.advanceUntil(() -> !player().isMoving() && !world.isLeaving(name));
    }

    /** Clicks on a point, and lets no time pass, so that several can set off in one frame. */
    public void click(Point goal) {
        send(new Intent.WalkTo(Position.ofTiles(goal.x(), goal.y())));
    }

    /** Holds a direction, in degrees clockwise from east, for 1.2 seconds. Like the next three, it lets no time pass. */
    public void steer(int heading) {
        send(new Intent.Steer(heading));
    }

    /** Ends a walk or steering. */
    public void stop() {
        send(new Intent.Halt());
    }

    /** Runs while there is stamina. */
    public void run(boolean on) {
        send(new Intent.Run(on));
    }

    /** Turns a standing unit. */
    public void face(int degrees) {
        send(new Intent.Face(degrees));
    }

    private void send(Intent intent) {
        world.send(new ZoneMessage.Inputs(connection, List.of(new Input(++lastInput, Input.NEXT_FRAME, intent)), 0));
    }

    /**
     * Takes an action, in one frame.
     *
     * @throws Refusal if its cooldown, target or range forbid it, or the rules do
     */
    public void act(String action) {
        request(Wire.Act.newBuilder().setName(action));
    }

    /** The same, aimed at a unit. */
    public void act(String action, Unit target) {
        request(Wire.Act.newBuilder().setName(action).setUnit(target.id()));
    }

    /** The same, aimed at a point. */
    public void act(String action, Point point) {
        request(Wire.Act.newBuilder()
                .setName(action)
                .setPoint(WorldCodec.encode(Position.ofTiles(point.x(), point.y()))));
    }

    /** Gives one of the game's slash commands, by its name without the slash. It may be refused, as an action may. */
    public void command(String command, String arguments) {
        request(Wire.Act.newBuilder().setName(command).setArguments(arguments));
    }

    private void request(Wire.Act.Builder act) {
        player();
        world.send(new ZoneMessage.Act(connection, act.build()));
        world.advanceUntil(() -> !gate.answers.isEmpty());
        Wire.Answer answer = gate.answers.remove();
        if (answer.getCodeValue() != 0) {
            throw new Refusal(answer.getReason());
        }
    }

    /** All that it has been told so far: lines, speech bubbles in view, and cards with their title as the first line. */
    public List<String> messages() {
        return List.copyOf(gate.messages);
    }

    /** The names of the effects that it has seen so far. */
    public List<String> effects() {
        return List.copyOf(gate.effects);
    }

    /** Logs out, in one frame. */
    public void leave() {
        world.send(new ZoneMessage.Leave(connection));
        world.runFrame();
        world.leaveParty(name);
    }
}
