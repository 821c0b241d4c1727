package dev.ninegrid.server.chat;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.net.SecretTokens;
import dev.ninegrid.server.testing.FakeChatHost;
import dev.ninegrid.server.testing.RawClient;
import dev.ninegrid.server.testing.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The service's model, driven by hand over its own protocol, with no game. */
class ChatServiceTest {
    private final FakeChatHost station = new FakeChatHost();

    // Only for its clock.
    private final Scenario world = Scenario.sharing(station, new ServerSetup(), Scenario.newDatabase());

    private final RawClient east = admitted("east");
    private final RawClient west = admitted("west");

    private RawClient knock(String name, String secret) {
        var host = new RawClient(world, station.plugIn());
        host.send(RawClient.hello(Wire.Hello.Service.CHAT_HOST)
                .setGameServer(name)
                .setTicket(ByteString.copyFromUtf8(secret)));
        return host;
    }

    private RawClient admitted(String name) {
        RawClient host = knock(name, FakeChatHost.secretOf(name));
        host.await(Wire.ServerMessage::hasInner);
        host.send(inner(Inner.FromGame.newBuilder().setReplaces(true)));
        return host;
    }

    private RawClient reader(String ticket) {
        var reader = new RawClient(world, station.plugIn());
        reader.send(RawClient.hello(Wire.Hello.Service.CHAT).setTicket(ByteString.copyFromUtf8(ticket)));
        settle();
        return reader;
    }

    private void settle() {
        world.runFor(Duration.ofMillis(20));
    }

    private static Wire.ClientMessage.Builder inner(Inner.FromGame.Builder message) {
        return Wire.ClientMessage.newBuilder().setInner(message.build().toByteString());
    }

    /** Returns why any was refused. An order is a verb and its ids; a member's name and ticket are its id. */
    private List<String> order(RawClient host, String... orders) {
        int before = host.received().size();
        host.send(inner(Inner.FromGame.newBuilder()
                .addAllOrders(Stream.of(orders).map(ChatServiceTest::parse).toList())));
        settle();
        return host.received().stream()
                .skip(before)
                .map(message -> assertDoesNotThrow(() -> Inner.FromChat.parseFrom(message.getInner()))
                        .getRefused())
                .toList();
    }

    private static Inner.Order parse(String text) {
        String[] words = text.split(" ", -1);
        var order = Inner.Order.newBuilder();
        return (switch (words[0]) {
                    case "member" ->
                        order.setMember(Inner.Member.newBuilder()
                                .setId(words[1])
                                .setName(words[1])
                                .setTicketDigest(SecretTokens.digest(ByteString.copyFromUtf8(words[1]))));
                    case "group" ->
                        order.setGroup(Inner.Group.newBuilder().setId(words[1]).setChannel(words[1]));
                    case "add" ->
                        order.setAdd(
                                Inner.Membership.newBuilder().setGroup(words[1]).setRecipient(words[2]));
                    case "remove" ->
                        order.setRemove(
                                Inner.Membership.newBuilder().setGroup(words[1]).setRecipient(words[2]));
                    case "delete" -> order.setDelete(words[1]);
                    default ->
                        order.setPost(Inner.Post.newBuilder()
                                .setRecipient(words[1])
                                .setLine(Wire.ChatLine.newBuilder().addParts(ChatLineSyntax.words(words[2]))));
                })
                .build();
    }

    private static List<String> texts(RawClient reader) {
        return reader.lines().stream().map(line -> line.getParts(0).getText()).toList();
    }

    @Test
    void memberReachedTwiceGetsTheLineOnce() {
        assertEquals(
                List.of(),
                order(
                        east,
                        "member ada",
                        "group top",
                        "group left",
                        "group right",
                        "add top left",
                        "add top right",
                        "add left ada",
                        "add right ada",
                        "add top ada"));
        RawClient ada = reader("ada");

        order(east, "post top notice");
        ada.send(RawClient.saying("top", "speech"));
        settle();

        assertEquals(List.of("notice", "speech"), texts(ada));
    }

    @ParameterizedTest
    @ValueSource(strings = {"add a a", "add b a", "add c a", "add c /world"})
    void cycleIsRefusedAndChangesNothing(String closing) {
        order(east, "member ada", "group a", "group b", "group c", "add /world a", "add a b", "add b c", "add a ada");
        RawClient ada = reader("ada");

        assertTrue(order(east, closing, "post c inner", "post a outer").get(0).contains("cycle"));
        assertEquals(List.of("outer"), texts(ada));
    }

    @Test
    void deepNestingIsWalkedWithoutRecursion() {
        order(east, "member ada", "group g0");
        order(
                east,
                IntStream.range(0, 3_000)
                        .boxed()
                        .flatMap(level -> Stream.of("group g" + (level + 1), "add g" + (level + 1) + " g" + level))
                        .toArray(String[]::new));
        order(east, "add g0 ada");
        RawClient ada = reader("ada");
        order(east, "post g3000 deep");

        assertEquals(List.of("deep"), texts(ada));
    }

    /** Each row says who may, of the creator, another game server, a player, and a stranger. */
    @ParameterizedTest
    @CsvSource(textBlock = """
member east/new,           C---
member east/ada,           C---
group east/new,            C---
group east/den,            C---
add east/den east/bo,      CO--
remove east/den east/ada,  CO--
post east/den hello,       CO--
delete east/den,           C---
delete east/bo,            C---
delete /world,             ----
group /world,              ----
""")
    void whoMayGiveWhichOrder(String text, String allowed) {
        order(east, "member ada", "member bo", "group den", "add den ada");
        Wire.ClientMessage.Builder forged = inner(Inner.FromGame.newBuilder().addOrders(parse(text)));
        RawClient player = reader("ada");
        var stranger = new RawClient(world, station.plugIn());
        player.send(forged);
        stranger.send(forged);
        settle();
        String rest = (player.cable.clientEnd.isOpen() ? "P" : "-") + (stranger.cable.clientEnd.isOpen() ? "S" : "-");

        String other = order(west, text).isEmpty() ? "O" : "-";
        assertEquals(allowed, (order(east, text).isEmpty() ? "C" : "-") + other + rest);
    }

    @Test
    void onlyANamedServerWithItsOwnSecretGetsIn() {
        knock("north", FakeChatHost.secretOf("north")).closedWith(Code.FORBIDDEN);
        knock("east", FakeChatHost.secretOf("west")).closedWith(Code.FORBIDDEN);
        knock("east", "").closedWith(Code.FORBIDDEN);
        knock("east", FakeChatHost.secretOf("east")).closedWith(Code.NAME_TAKEN);
        assertTrue(east.cable.clientEnd.isOpen());
    }

    @Test
    void serviceInsideAGameServerAdmitsNoOtherGameServer() {
        var intruder = new RawClient(world);
        intruder.send(RawClient.hello(Wire.Hello.Service.CHAT_HOST).setGameServer("game"));

        intruder.closedWith(Code.MALFORMED);
    }

    @Test
    void playerSpeaksOnlyAsItselfAndOnlyWhereItBelongs() {
        order(east, "member ada", "member bo", "group den", "group hall", "add den bo", "add hall ada", "add hall bo");
        RawClient ada = reader("ada");
        RawClient bo = reader("bo");

        for (String channel : List.of("den", "east/den", "world", "system", "whisper", "", "hall")) {
            ada.send(RawClient.saying(channel, channel + "!"));
        }
        settle();

        assertEquals(List.of("hall!"), texts(bo));
        assertEquals("ada", bo.lines().get(0).getFrom().getName());
        assertEquals(
                6,
                ada.received().stream()
                        .filter(message -> message.getAnswer().getCode() == Wire.Answer.Code.FORBIDDEN)
                        .count());
    }

    @Test
    void unknownTicketIsTurnedAwayAndHearsNothing() {
        RawClient nobody = reader("nobody");
        order(east, "post /world news");

        nobody.closedWith(Code.BAD_TICKET);
        assertEquals(List.of(), texts(nobody));
    }

    /** The letters are creating, deleting, a client's opening and its hanging up. Afterwards a new client must be served. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CDOH", "CODH", "COHD", "DCOH", "DOCH", "DOHC", "OCDH", "OCHD", "ODCH", "ODHC", "OHCD", "OHDC", "OOCH",
                "COOH"
            })
    void membersEventsMayComeInAnyOrder(String events) {
        RawClient first = null;
        boolean exists = false;
        for (int event : events.chars().toArray()) {
            if (event == 'O') {
                first = reader("ada");
            } else if (event == 'H') {
                var unused = first.cable.clientEnd.close();
                settle();
            } else {
                exists = event == 'C';
                order(east, exists ? "member ada" : "delete ada");
            }
        }
        assertEquals(exists, order(east, "post ada waiting").isEmpty());

        RawClient second = reader("ada");
        order(east, "member ada", "post ada live");
        assertEquals(exists ? List.of("waiting", "live") : List.of("live"), texts(second));
    }
}
