package dev.ninegrid.simulation.explore;

import dev.ninegrid.simulation.world.SimulatedPlayer;
import dev.ninegrid.simulation.world.SimulatedWorld;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The players of one run, whether or not they are in the game now. */
final class Roster {
    private static final List<String> FIRST_NAMES = List.of("Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal");

    private final SimulatedWorld world;
    private final List<String> names;

    Roster(SimulatedWorld world, int size) {
        this.world = world;
        names = IntStream.range(0, size)
                .mapToObj(index -> index < FIRST_NAMES.size() ? FIRST_NAMES.get(index) : "Player" + (index + 1))
                .toList();
    }

    List<String> names() {
        return names;
    }

    /** Empty unless the player can take a step. */
    Optional<SimulatedPlayer> connected(String name) {
        return world.player(name).filter(player -> player.isOnline() && player.isConnected());
    }

    boolean hasDroppedLink(String name) {
        return world.player(name)
                .filter(player -> player.isOnline() && !player.isConnected())
                .isPresent();
    }

    List<SimulatedPlayer> connected() {
        return names.stream().flatMap(name -> connected(name).stream()).toList();
    }

    /** The other connected players in that player's zone. */
    List<SimulatedPlayer> neighboursOf(SimulatedPlayer player) {
        return connected().stream()
                .filter(other -> !other.unit().equals(player.unit())
                        && other.unit().zone().equals(player.unit().zone()))
                .toList();
    }
}
