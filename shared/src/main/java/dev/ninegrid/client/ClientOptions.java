package dev.ninegrid.client;

/**
 * How a client plays. Start from {@link #PLAIN}.
 *
 * @param predicting whether {@link GameClient#own} runs ahead of the server, for which the client downloads the map
 * @param comparing whether it takes both modes at once, for {@link GameClient#comparison}
 * @param outages they count only when connecting, as the seed does
 * @param seed of the network simulator
 * @param lobby whether it stops at {@link ClientEvent.InLobby} until {@link GameClient#enter}; it counts only when connecting
 */
public record ClientOptions(
        SyncMode sync,
        boolean predicting,
        boolean comparing,
        NetworkConditions network,
        Outages outages,
        long seed,
        Reconnect reconnect,
        boolean lobby) {
    /** Frame sync on the real link, with no prediction, lobby or reconnecting. */
    public static final ClientOptions PLAIN = new ClientOptions(
            SyncMode.FRAMES, false, false, NetworkConditions.PERFECT, Outages.NONE, 1, Reconnect.NEVER, false);

    public ClientOptions withSync(SyncMode mode) {
        return new ClientOptions(mode, predicting, comparing, network, outages, seed, reconnect, lobby);
    }

    public ClientOptions withPredicting(boolean on) {
        return new ClientOptions(sync, on, comparing, network, outages, seed, reconnect, lobby);
    }

    public ClientOptions withComparing(boolean on) {
        return new ClientOptions(sync, predicting, on, network, outages, seed, reconnect, lobby);
    }

    public ClientOptions withNetwork(NetworkConditions conditions) {
        return new ClientOptions(sync, predicting, comparing, conditions, outages, seed, reconnect, lobby);
    }

    public ClientOptions withOutages(Outages planned) {
        return new ClientOptions(sync, predicting, comparing, network, planned, seed, reconnect, lobby);
    }

    public ClientOptions withSeed(long newSeed) {
        return new ClientOptions(sync, predicting, comparing, network, outages, newSeed, reconnect, lobby);
    }

    public ClientOptions withReconnect(Reconnect policy) {
        return new ClientOptions(sync, predicting, comparing, network, outages, seed, policy, lobby);
    }

    public ClientOptions withLobby(boolean on) {
        return new ClientOptions(sync, predicting, comparing, network, outages, seed, reconnect, on);
    }

    boolean takesState() {
        return comparing || sync == SyncMode.STATE;
    }
}
