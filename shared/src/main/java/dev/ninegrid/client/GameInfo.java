package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameDataReader;
import dev.ninegrid.game.GameException;
import dev.ninegrid.protocol.AttributeCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What a client knows of the game that its server runs. */
public final class GameInfo {
    @Internal
    public static final GameInfo NONE = new GameInfo(GameData.NONE, Map.of(), Map.of());

    private final GameData data;
    private final Map<String, Object> defaults;
    private final Map<String, String> commands;

    private GameInfo(GameData data, Map<String, Object> defaults, Map<String, String> commands) {
        this.data = data;
        this.defaults = defaults;
        this.commands = commands;
    }

    @Internal
    public static GameInfo of(Wire.GameInfo wire) {
        var commands = new TreeMap<String, String>();
        wire.getCommandsMap()
                .forEach((name, help) -> commands.put(UntrustedText.clean(name), UntrustedText.clean(help)));
        try {
            return new GameInfo(
                    GameDataReader.readSent(wire.getData()),
                    AttributeCodec.decode(wire.getDefaultsMap()),
                    Collections.unmodifiableMap(commands));
        } catch (GameException unreadable) {
            throw new IllegalArgumentException(
                    "game data that cannot be read (" + unreadable.getMessage() + ")", unreadable);
        }
    }

    /** The names that {@link GameClient#act} takes. */
    public Set<String> actions() {
        return data.actions().keySet();
    }

    /** The help for each of the game's slash commands, by its name. */
    public Map<String, String> commands() {
        return commands;
    }

    /** A unit's attribute, or else its default. Empty if the game has no such attribute that this player may see. */
    public Optional<Object> attribute(View view, Unit unit, String name) {
        Object own = unit.id() == view.self().id() ? view.ownAttributes().get(name) : null;
        return Optional.ofNullable(own != null ? own : publicOf(view, unit).getOrDefault(name, defaults.get(name)));
    }

    /** All of a unit's attributes that this player may know, by name, with the defaults of those that are not set. */
    public Map<String, Object> attributes(View view, Unit unit) {
        var all = new TreeMap<>(defaults);
        all.putAll(publicOf(view, unit));
        if (unit.id() == view.self().id()) {
            all.putAll(view.ownAttributes());
        }
        return all;
    }

    /** The predicted copy of the player's unit has no attributes, so they are taken from the view. */
    private static Map<String, Object> publicOf(View view, Unit unit) {
        return (unit.id() == view.self().id() ? view.self() : unit).attributes();
    }

    /** Help lines for the game's commands and actions, to append to the help for the built-in commands. */
    @Internal
    public UserMessage help() {
        var lines = new ArrayList<UserMessage>();
        commands.forEach((name, help) -> lines.add(UserMessage.gameText("/" + name + ": " + help)));
        if (!actions().isEmpty()) {
            lines.add(UserMessage.of(
                    "/do ACTION, with a unit's number or X Y where it needs one: %s.", String.join(", ", actions())));
        }
        return UserMessage.join("\n", lines);
    }

    @Internal
    public GameData data() {
        return data;
    }
}
