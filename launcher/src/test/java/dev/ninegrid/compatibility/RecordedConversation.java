package dev.ninegrid.compatibility;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.protocol.wire.Wire;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Replays a recorded client's messages to a server, and waits for replies of the same kinds as it got then. */
final class RecordedConversation implements AutoCloseable {
    private final ServerAddress server;
    private final Map<String, Socket> sockets = new HashMap<>();
    private final Map<String, List<Wire.ServerMessage>> unclaimed = new HashMap<>();

    /** Tickets and keys are random, so they cannot be repeated as they were. */
    private final Map<ByteString, ByteString> secrets = new HashMap<>();

    /** A client asks for the file that the manifest lists, so that cannot be repeated either. It fits in one piece. */
    private Wire.MapInfo.File mainFile = Wire.MapInfo.File.getDefaultInstance();

    RecordedConversation(ServerAddress server) {
        this.server = server;
    }

    /** A line is the connection's name, {@code >} for the client or {@code <} for the server, and a message in hex. */
    void play(String line) throws IOException {
        String[] words = line.split(" ", 3);
        byte[] message = HexFormat.of().parseHex(words[2]);
        if (!sockets.containsKey(words[0])) {
            sockets.put(words[0], new Socket(server.host(), server.port()));
            unclaimed.put(words[0], new ArrayList<>());
        }
        if (words[1].equals(">")) {
            say(words[0], Wire.ClientMessage.parseFrom(message));
        } else {
            await(words[0], Wire.ServerMessage.parseFrom(message));
        }
    }

    private void say(String connection, Wire.ClientMessage then) throws IOException {
        Wire.ClientMessage.Builder now = then.toBuilder();
        if (!then.getHello().getTicket().isEmpty()) {
            now.getHelloBuilder().setTicket(secrets.get(then.getHello().getTicket()));
        }
        if (then.hasFetch()) {
            now.getFetchBuilder().setSha256(mainFile.getSha256()).setLength(mainFile.getSize());
        }
        now.build().writeDelimitedTo(sockets.get(connection).getOutputStream());
    }

    private void await(String connection, Wire.ServerMessage then) throws IOException {
        List<Wire.ServerMessage> heard = unclaimed.get(connection);
        while (heard.stream().noneMatch(message -> message.getKindCase() == then.getKindCase())) {
            var next = Wire.ServerMessage.parseDelimitedFrom(
                    sockets.get(connection).getInputStream());
            assertNotNull(next, () -> connection + " ended without a " + then.getKindCase() + ", after " + heard);
            heard.add(next);
        }
        Wire.ServerMessage now = heard.stream()
                .filter(message -> message.getKindCase() == then.getKindCase())
                .findFirst()
                .orElseThrow();
        heard.remove(now);

        assertEquals(then.getAnswer().getCode(), now.getAnswer().getCode(), now::toString);
        assertEquals(then.getClosed().getCode(), now.getClosed().getCode(), now::toString);
        if (now.hasFileChunk()) {
            assertEquals(mainFile.getSha256(), ContentHash.of(now.getFileChunk().getData()));
        }
        Wire.MapInfo map = now.getFrame().getMap();
        mainFile = map.getFilesList().stream()
                .filter(file -> file.getName().equals(map.getMainFile()))
                .findAny()
                .orElse(mainFile);
        secrets.put(then.getTicket().getTicket(), now.getTicket().getTicket());
        secrets.put(then.getChatPass().getTicket(), now.getChatPass().getTicket());
        secrets.put(then.getWelcome().getFilesKey(), now.getWelcome().getFilesKey());
    }

    @Override
    public void close() throws IOException {
        for (Socket socket : sockets.values()) {
            socket.close();
        }
    }
}
