package dev.ninegrid.server.social;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parties, guilds and rooms. */
@Tag("slow")
class PartiesGuildsAndRoomsTest {
    private final Database database = Scenario.newDatabase();
    private final Scenario world = Scenario.with(new ServerSetup(), database);
    private final ChatPlayer leader = ChatPlayer.owner(world, "Leader");
    private final ChatPlayer member = ChatPlayer.owner(world, "Member");
    private final ChatPlayer outsider = ChatPlayer.owner(world, "Outsider");

    @AfterEach
    void closeDatabase() {
        database.close();
    }

    private void form(String kind) {
        leader.type(command(kind, "create", kind.equals("guild") ? "den" : ""));
        leader.type(command(kind, "invite", "Member"));
        member.type(command(kind, "join", ""));
    }

    private static String command(String kind, String verb, String rest) {
        return verb.equals("say")
                ? (kind.equals("room") ? "/#den" : "/" + kind.charAt(0)) + " hello"
                : "/" + kind + " " + verb + (kind.equals("room") ? " den " : " ") + rest;
    }

    /** Each row says who may, of the leader, a member, one who is invited, an outsider, one who was kicked, and a guest. */
    @ParameterizedTest
    @CsvSource(textBlock = """
party, say,    ,      LM----
party, list,   ,      LM----
party, create, ,      --IOKG
party, invite, Extra, LMIOKG
party, join,   ,      --I---
party, leave,  ,      LM----
party, kick,   Third, L-----
guild, say,    ,      LM----
guild, list,   ,      LM----
guild, create, other, --IOK-
guild, create, DEN,   ------
guild, invite, Extra, L-----
guild, invite, Guest, ------
guild, join,   ,      --I---
guild, leave,  ,      LM----
guild, kick,   Third, L-----
room,  say,    ,      LM----
room,  list,   ,      LM----
room,  create, ,      ------
room,  invite, Extra, LM----
room,  invite, Kicked,L-----
room,  join,   ,      --IO-G
room,  leave,  ,      LM----
room,  kick,   Third, L-----
""")
    void whoMayDoWhat(String kind, String verb, String rest, String allowed) {
        form(kind);
        ChatPlayer invited = ChatPlayer.owner(world, "Invited");
        ChatPlayer kicked = ChatPlayer.owner(world, "Kicked");
        ChatPlayer third = ChatPlayer.owner(world, "Third");
        ChatPlayer.owner(world, "Extra");
        ChatPlayer guest = ChatPlayer.guest(world, "Guest");
        for (String name : List.of("Invited", "Kicked", "Third")) {
            leader.type(command(kind, "invite", name));
        }
        kicked.type(command(kind, "join", ""));
        third.type(command(kind, "join", ""));
        leader.type(command(kind, "kick", "Kicked"));

        // The leader goes last, since what it does could be why the others are refused.
        List<ChatPlayer> all = List.of(leader, member, invited, outsider, kicked, guest);
        var granted = new StringBuilder();
        for (int index = all.size() - 1; index >= 0; index--) {
            ChatPlayer asker = all.get(index);
            String object = "other".equals(rest) ? rest + index : Objects.requireNonNullElse(rest, "");
            granted.insert(
                    0,
                    asker.settled(asker.send(command(kind, verb, object))).isCompletedExceptionally()
                            ? '-'
                            : "LMIOKG".charAt(index));
        }

        assertEquals(allowed, granted.toString());
    }

    @ParameterizedTest
    @CsvSource({"party, /p, party", "guild, /g, guild", "room, /#DEN, #den"})
    void onlyMembersHearAndANewOneGetsTheHistoryOnce(String kind, String say, String channel) {
        form(kind);
        leader.type(say + " one");
        outsider.heard();

        leader.type(command(kind, "invite", "Outsider"));
        var invitation = (ChatLine.Invitation) outsider.lastLine().parts().get(1);
        outsider.settled(outsider.player.client.chat(invitation.accept())).join();
        outsider.heard("~" + channel + " Leader: one");
        leader.type(command(kind, "kick", "outsider"));
        member.type(say + " two");
        outsider.heard();
        assertFalse(outsider.channels().contains(channel));

        leader.type(command(kind, "invite", "Outsider"));
        outsider.type(invitation.text());
        outsider.heard("~" + channel + " Member: two");
        member.heard(channel + " Leader: one", channel + " Member: two");
    }

    @Test
    void kickedWhileAwayHearsNothingOfWhatFollowed() {
        form("party");
        member.dropLinks();
        leader.type("/p before");
        leader.type("/party kick Member");
        leader.type("/p after");

        member.comeBack();

        member.heard("~party Leader: before");
    }

    @Test
    void roomEndsWithItsLastMemberAndTakesItsHistoryAlong() {
        form("room");
        leader.type("/#den secret");
        leader.type("/room leave den");
        assertEquals(
                "#den Leader has left. Member leads now.",
                member.news().get(member.lines().size() - 1));
        member.logOut();

        outsider.isRefused("/room join den", "There is no room #den");
        outsider.type("/room create #Den");
        outsider.heard();
    }

    @Test
    void guildOutlastsLogoutsAndARestart() {
        form("guild");
        leader.logOut();
        member.logOut();
        Scenario next = world.crashAndRestart(new ServerSetup(), database);

        ChatPlayer back = ChatPlayer.owner(next, "Member");
        assertEquals("2 in the guild den: Leader (leader) (off), Member.", back.type("/guild"));
        ChatPlayer leaderBack = ChatPlayer.owner(next, "Leader");
        leaderBack.type("/g hello");
        back.heard("guild Leader: hello");
        back.logOut();
        leaderBack.type("/guild kick Member");
        assertFalse(ChatPlayer.owner(next, "Member").channels().contains("guild"));
    }

    @Test
    void invitationExpires() {
        leader.type("/party invite Member");
        world.runFor(Duration.ofMinutes(4));
        world.runFor(Duration.ofMinutes(1));

        member.isRefused("/party join", "older than 5 minutes");
    }

    @Test
    void partyHoldsEightAndAPlayerTenRooms() {
        List<ChatPlayer> friends = IntStream.range(0, 8)
                .mapToObj(index -> ChatPlayer.guest(world, "P" + index))
                .toList();
        IntStream.range(0, 8).forEach(index -> leader.type("/party invite P" + index));
        friends.subList(0, 7).forEach(friend -> friend.type("/party join"));
        friends.get(7).isRefused("/party join", "There are 8");

        IntStream.range(0, 10).forEach(index -> member.type("/room create r" + index));
        member.isRefused("/room create more", "10 rooms");
    }
}
