package dev.ninegrid.server.rerun;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.MailTable;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.store.world.ZoneAddress;
import dev.ninegrid.server.store.world.ZoneClaim;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.text.UserMessage;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * The database and the directory of a zone that is run again. It accepts everything and keeps nothing, since what the
 * real ones answered is in the recording.
 */
final class IsolatedWorld implements WorldStore, DirectoryLink {
    private final Function<String, List<Rank>> ranks;

    /** @param ranks gives the rows of the zone's own players, for a ranking that was never recorded */
    IsolatedWorld(Function<String, List<Rank>> ranks) {
        this.ranks = ranks;
    }

    private static <T> CompletableFuture<T> noDatabase() {
        return CompletableFuture.failedFuture(new IllegalStateException("A zone that is run again has no database."));
    }

    @Override
    public CompletableFuture<Optional<PlayerClaim>> claim(long account) {
        return noDatabase();
    }

    @Override
    public CompletableFuture<ZoneClaim> claim(ZoneAddress zone) {
        return noDatabase();
    }

    @Override
    public void commit(ChangeSet changes, CommitListener listener) {}

    @Override
    public CompletableFuture<List<MailTable.WaitingMessage>> readMail(long account, String game, long after, int most) {
        return CompletableFuture.completedFuture(List.of());
    }

    @Override
    public CompletableFuture<ServerTable.ServerRequests> poll(String game) {
        return noDatabase();
    }

    @Override
    public CompletableFuture<Map<String, String>> valuesOf(String key) {
        return noDatabase();
    }

    @Override
    public void playerLeft(Identity player, ConnectionRef connection, Wire.Closed.Code code, UserMessage reason) {}

    @Override
    public void transfer(Identity player, PlayerTransfer transfer) {}

    @Override
    public void setHidden(Identity player, boolean hidden) {}

    @Override
    public void announceTradeRequest(String from, String to) {}

    @Override
    public void announceMail(String player) {}

    @Override
    public CompletableFuture<Boolean> deliverToGuest(String player, String body) {
        return CompletableFuture.completedFuture(false);
    }

    @Override
    public CompletableFuture<List<Rank>> ranking(String attribute) {
        return CompletableFuture.completedFuture(ranks.apply(attribute).stream()
                .sorted(Comparator.comparingInt(Rank::value).reversed())
                .toList());
    }
}
