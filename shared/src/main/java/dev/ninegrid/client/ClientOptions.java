package dev.ninegrid.client;

import dev.ninegrid.Internal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a client plays. Immutable: start from {@link #PLAIN}. */
public final class ClientOptions {
    /** Frame sync and chat on the real link, with no prediction, lobby or reconnecting. */
    public static final ClientOptions PLAIN = new ClientOptions(
            SyncMode.FRAMES,
            false,
            false,
            NetworkConditions.PERFECT,
            Outages.NONE,
            1,
            Reconnect.NEVER,
            false,
            true,
            true);

    private final SyncMode sync;
    private final boolean predicting;
    private final boolean comparing;
    private final NetworkConditions network;
    private final Outages outages;
    private final long seed;
    private final Reconnect reconnect;
    private final boolean lobby;
    private final boolean chat;
    private final boolean framesByUdp;

    private ClientOptions(
            SyncMode sync,
            boolean predicting,
            boolean comparing,
            NetworkConditions network,
            Outages outages,
            long seed,
            Reconnect reconnect,
            boolean lobby,
            boolean chat,
            boolean framesByUdp) {
        this.sync = sync;
        this.predicting = predicting;
        this.comparing = comparing;
        this.network = network;
        this.outages = outages;
        this.seed = seed;
        this.reconnect = reconnect;
        this.lobby = lobby;
        this.chat = chat;
        this.framesByUdp = framesByUdp;
    }

    public SyncMode sync() {
        return sync;
    }

    public ClientOptions withSync(SyncMode mode) {
        return new ClientOptions(
                mode, predicting, comparing, network, outages, seed, reconnect, lobby, chat, framesByUdp);
    }

    /** Whether {@link GameClient#own} runs ahead of the server, for which the client downloads the map. */
    public boolean predicting() {
        return predicting;
    }

    public ClientOptions withPredicting(boolean on) {
        return new ClientOptions(sync, on, comparing, network, outages, seed, reconnect, lobby, chat, framesByUdp);
    }

    /** Whether the client receives both sync modes at once, to compare them. */
    @Internal
    public boolean comparing() {
        return comparing;
    }

    @Internal
    public ClientOptions withComparing(boolean on) {
        return new ClientOptions(sync, predicting, on, network, outages, seed, reconnect, lobby, chat, framesByUdp);
    }

    public NetworkConditions network() {
        return network;
    }

    public ClientOptions withNetwork(NetworkConditions conditions) {
        return new ClientOptions(
                sync, predicting, comparing, conditions, outages, seed, reconnect, lobby, chat, framesByUdp);
    }

    /** The simulated stalls and disconnection. They take effect only when connecting. */
    public Outages outages() {
        return outages;
    }

    public ClientOptions withOutages(Outages planned) {
        return new ClientOptions(
                sync, predicting, comparing, network, planned, seed, reconnect, lobby, chat, framesByUdp);
    }

    /** The seed of the network simulator. It takes effect only when connecting. */
    public long seed() {
        return seed;
    }

    public ClientOptions withSeed(long newSeed) {
        return new ClientOptions(
                sync, predicting, comparing, network, outages, newSeed, reconnect, lobby, chat, framesByUdp);
    }

    public Reconnect reconnect() {
        return reconnect;
    }

    public ClientOptions withReconnect(Reconnect policy) {
        return new ClientOptions(sync, predicting, comparing, network, outages, seed, policy, lobby, chat, framesByUdp);
    }

    /** Whether the client waits in the lobby until {@link GameClient#enter}. It takes effect only when connecting. */
    @Internal
    public boolean lobby() {
        return lobby;
    }

    @Internal
    public ClientOptions withLobby(boolean on) {
        return new ClientOptions(sync, predicting, comparing, network, outages, seed, reconnect, on, chat, framesByUdp);
    }

    /** Whether it connects to the chat service. It takes effect only when connecting. */
    public boolean chat() {
        return chat;
    }

    public ClientOptions withChat(boolean on) {
        return new ClientOptions(
                sync, predicting, comparing, network, outages, seed, reconnect, lobby, on, framesByUdp);
    }

    /** Whether frames come by UDP while that gets through, which is the default. Otherwise they always come by TCP. */
    public boolean framesByUdp() {
        return framesByUdp;
    }

    public ClientOptions withFramesByUdp(boolean on) {
        return new ClientOptions(sync, predicting, comparing, network, outages, seed, reconnect, lobby, chat, on);
    }

    @Internal
    public boolean takesState() {
        return comparing || sync == SyncMode.STATE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ClientOptions that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    private List<Object> values() {
        return List.of(sync, predicting, comparing, network, outages, seed, reconnect, lobby, chat, framesByUdp);
    }
}
