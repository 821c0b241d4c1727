package dev.ninegrid.server.realm;

import static dev.ninegrid.server.testing.ChatPlayer.PASSWORD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.server.store.account.Role;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.DeploymentFixture;
import dev.ninegrid.server.testing.TestDeployment;
import dev.ninegrid.text.UserMessage;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Bans and mutes hold against a change of name, and spare bystanders. */
@Tag("slow")
class BansAndMutesTest extends DeploymentFixture {
    private static final String HOME = "203.0.113.7";
    private static final String ELSEWHERE = "198.51.100.1";

    @ParameterizedTest
    @EnumSource
    void muteFollowsAGuestToAnyNameAndIntoAnAccountUntilItIsLifted(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer host = server.owner();
        ChatPlayer housemate = server.from(HOME).account("Ada");
        server.guest("Bo").logOut();
        host.type("/mute Bo");

        ChatPlayer renamed = server.guest("Cy");
        ChatPlayer registered = server.account("Di");
        ChatPlayer stranger = server.from(ELSEWHERE).guest("Ed");
        renamed.isRefused("hello", "muted");
        registered.isRefused("hello", "muted");
        server.await(renamed.player.client.register(PASSWORD));
        renamed.isRefused("hello", "muted");
        housemate.type("hello");
        stranger.type("hello");

        host.type("/unmute Bo");
        renamed.type("hello");
        registered.type("hello");
        server.from(HOME).guest("Flo").type("hello");
    }

    @ParameterizedTest
    @EnumSource
    void unmutingABystanderLeavesTheMutedNameMuted(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer host = server.owner();
        ChatPlayer bo = server.from(HOME).guest("Bo");
        ChatPlayer sister = server.guest("Cy");
        host.type("/mute Bo");
        sister.isRefused("hello", "muted");

        host.type("/unmute Cy");

        sister.type("hello");
        bo.isRefused("hello", "muted");
    }

    @ParameterizedTest
    @EnumSource
    void banKeepsOutGuestsAndNewAccountsButNotExistingOnes(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer host = server.owner();
        server.from(HOME).account("Ada").logOut();
        server.guest("Bo");
        server.await(host.player.client.ban("Bo"));

        assertEquals(Trouble.BANNED, server.refusal(Login.guest("Cy")).trouble());
        assertEquals(
                Trouble.BANNED, server.refusal(Login.newAccount("Cy", PASSWORD)).trouble());
        server.account("Ada");
        assertEquals(
                Trouble.BANNED,
                server.from(ELSEWHERE).refusal(Login.guest("Bo.")).trouble());

        server.database.bans().remove(ModerationTarget.name("Bo"));
        server.guest("Bo.");
        server.from(HOME).guest("Cy");
    }

    @ParameterizedTest
    @EnumSource
    void onLoopbackOnlyVariantsOfTheNameAreCovered(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer host = server.owner();
        server.guest("Bot 1").logOut();
        server.guest("Cy");
        host.type("/mute \"Bot 1\"");
        server.await(host.player.client.ban("Cy"));

        server.guest("Bot 1.").isRefused("hello", "muted");
        server.account("_bot1_").isRefused("hello", "muted");
        host.isRefused("/unmute \"Bot 1.\"", "because 'Bot 1' is");
        assertEquals(
                Trouble.BANNED,
                server.refusal(Login.newAccount("C.y", PASSWORD)).trouble());
        server.guest("Bot 10").type("hello");
    }

    @ParameterizedTest
    @EnumSource
    void addressOfAProxyIsNotHeldAgainstThoseBehindIt(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer host = server.owner();
        server.from("172.17.0.1").guest("Ada");
        server.guest("Bo");
        server.from(HOME).account("Mod");
        server.database.accounts().grant(server.database.accounts().find("Mod").orElseThrow(), Role.MODERATOR);
        server.guest("Cy");

        server.await(host.player.client.ban("Bo"));
        server.await(host.player.client.ban("Cy"));

        server.guest("Di");
        server.from("172.17.0.1").guest("Ed");
    }

    @ParameterizedTest
    @EnumSource
    void ownAddressOnALocalNetworkCounts(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer host = server.owner();
        server.from("192.168.1.20").guest("Bo").logOut();
        host.type("/mute Bo");
        server.guest("Cy").isRefused("hello", "muted");
        server.await(host.player.client.ban("Cy"));

        assertEquals(Trouble.BANNED, server.refusal(Login.guest("Di")).trouble());
        world.clock.advance(31, TimeUnit.DAYS);
        world.runFor(Duration.ofSeconds(3));
        server.guest("Di");
    }

    @ParameterizedTest
    @EnumSource
    void numberThatCouldEndANameIsNotTakenForMinutes(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer host = server.owner();
        ChatPlayer bot = server.guest("Bot");
        ChatPlayer seven = server.guest("Bot 7");

        host.isRefused("/mute Bot 7", "Put the name in quotes");
        bot.type("hello");
        host.type("/mute Bot 8");

        bot.isRefused("hello", "8 minutes");
        seven.type("hello");
    }

    @ParameterizedTest
    @EnumSource
    void reasonAfterTheNameIsRefusedAndAnUnknownNameIsPointedOut(TestDeployment.Kind kind) {
        start(kind);
        ChatPlayer host = server.owner();
        ChatPlayer robo = server.guest("Robo");
        ChatPlayer two = server.guest("Robo Two");
        GameClient client = host.player.client;

        String refusal = assertThrows(CompletionException.class, () -> server.await(client.ban("Robo spam")))
                .getCause()
                .getMessage();
        assertTrue(refusal.endsWith("takes only a name, as in: /ban Robo"), refusal);
        host.isRefused("/unmute Robo Two please", "as in: /unmute Robo Two");
        assertTrue(host.type("/unmute Rbo").startsWith("Nobody called 'Rbo'"));
        assertEquals("Banned Robo Two.", answerTo(client.banForMessage("Robo Two")));
        assertTrue(answerTo(client.banForMessage("Rbo")).startsWith("Nobody called 'Rbo'"));

        assertEquals(Trouble.BANNED, two.player.awaitEnd().trouble());
        assertEquals(Trouble.BANNED, server.refusal(Login.guest("Rbo")).trouble());
        assertTrue(robo.player.isConnected());
        assertTrue(server.guest("Robo spam").player.isConnected());
    }

    private String answerTo(CompletableFuture<UserMessage> request) {
        world.runUntil(request::isDone);
        return request.join().english();
    }
}
