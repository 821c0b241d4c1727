package dev.ninegrid.server.directory;

import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.zone.ZoneHandle;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The registry of online players, indexed by key, name and connection.
 *
 * <p>A player who logs out gives up their name and connection at once. They stay in the index by key until their zone
 * has removed the unit, so that a quick new login cannot create a second copy.
 */
final class OnlinePlayers {
    private final ChatLink chat;
    private final Map<String, OnlinePlayer> byKey = new LinkedHashMap<>();
    private final PlayerNameIndex<OnlinePlayer> byName = new PlayerNameIndex<>(OnlinePlayer::identity);
    private final Map<ConnectionRef, OnlinePlayer> byConnection = new HashMap<>();

    OnlinePlayers(ChatLink chat) {
        this.chat = chat;
    }

    /** Adds a player without a name, as a debug bot is. */
    OnlinePlayer addUnnamed(SessionState session) {
        var player = new OnlinePlayer(session);
        byKey.put(player.identity().key(), player);
        if (!session.hasLeft()) {
            byConnection.put(player.connection(), player);
        }
        return player;
    }

    OnlinePlayer add(SessionState session) {
        OnlinePlayer player = addUnnamed(session);
        if (!session.hasLeft()) {
            byName.put(player);
        }
        return player;
    }

    /** Moves a player to the joining connection. The chat sees no logout. */
    void reconnect(OnlinePlayer player, ZoneMessage.Join join) {
        byName.remove(player);
        byConnection.remove(player.connection());
        player.session.apply(join);
        byName.put(player);
        byConnection.put(player.connection(), player);
    }

    /** Frees the player's name and connection, and takes them out of the chat. A second call does nothing. */
    void logOut(OnlinePlayer player) {
        if (byConnection.remove(player.connection(), player)) {
            // While the name still resolves, so that the zone learns that they have left their party.
            chat.left(player.identity());
            byName.remove(player);
        }
    }

    /** Forgets a player who is in no zone. */
    void remove(OnlinePlayer player) {
        logOut(player);
        byKey.remove(player.identity().key());
    }

    @Nullable
    OnlinePlayer of(Identity player) {
        return byKey.get(player.key());
    }

    @Nullable
    OnlinePlayer at(ConnectionRef connection) {
        return byConnection.get(connection);
    }

    Optional<OnlinePlayer> named(String name) {
        return byName.named(name);
    }

    /** The player who has the name, or else a guest whose name looks like it. */
    Optional<OnlinePlayer> holderOf(String name) {
        return byName.holderOf(name);
    }

    /** The players who hold a name, in the order of their latest joins. The collection is a live view. */
    Collection<OnlinePlayer> loggedIn() {
        return byName.all();
    }

    /** Includes debug bots, and players who have logged out but whose units still exist. */
    List<OnlinePlayer> all() {
        return List.copyOf(byKey.values());
    }

    List<OnlinePlayer> in(ZoneHandle zone) {
        return byKey.values().stream()
                .filter(player -> player.instance != null && player.instance.zone.equals(zone))
                .toList();
    }
}
