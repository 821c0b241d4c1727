package dev.ninegrid.client;

/** How the server keeps a client up to date. Clients in both modes can share one zone. */
public enum SyncMode {
    /** Commands for every frame, over TCP. The client steps the units itself, and holds exactly the server's state. */
    FRAMES,

    /** The units' positions, ten times a second, over UDP. The client interpolates between them. */
    STATE
}
