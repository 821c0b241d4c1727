package dev.ninegrid.server.realm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.status.Lobby;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.PasswordHasher;
import dev.ninegrid.server.store.account.Role;
import dev.ninegrid.server.store.admin.AdminOrder;
import dev.ninegrid.server.store.admin.ModerationTarget;
import dev.ninegrid.server.testing.RawClient;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class AccountsTest {
    private static final String PASSWORD = "correct horse";

    private final Database database = Scenario.newDatabase();
    private Scenario world = Scenario.with(new ServerSetup(), database);

    @AfterEach
    void closeDatabase() {
        database.close();
    }

    @ParameterizedTest
    @CsvSource({
        "Ada, ADA",
        "Straße, STRASSE",
        "Zoë, zoe\u0308",
        "Οδυσσεύς, ΟΔΥΣΣΕΎΣ",
        "ｱﾀﾞ, アダ",
        "Ada Lee, Ada  Lee",
        "Ada, A\u200Dda"
    })
    void nameIsOneAccountInEveryCaseAndForm(String name, String twin) {
        enter(Login.newAccount(name, PASSWORD));

        assertEquals(
                Trouble.NAME_TAKEN,
                refusal(Login.newAccount(twin, "another one")).trouble());
        assertEquals(Trouble.NEEDS_ACCOUNT, refusal(Login.guest(twin)).trouble());
        assertEquals(name, enter(Login.account(twin, PASSWORD)).self().name());
    }

    @Test
    void onlyAnArgon2idHashIsStored() throws Exception {
        enter(Login.newAccount("Ada", PASSWORD));

        assertTrue(database.accounts().find("Ada").orElseThrow().passwordHash().startsWith("$argon2id$"));
        assertFalse(Login.account("Ada", PASSWORD).toString().contains(PASSWORD));
    }

    @Test
    void shortPasswordIsRefused() {
        assertTrue(refusal(Login.newAccount("Ada", "short")).reason().contains("at least 8"));
    }

    @Test
    void guessingIsThrottledButLocksNobodyElseOut() throws Exception {
        enter(Login.newAccount("Ada", PASSWORD));
        world.nextAddress = InetAddress.getByName("192.0.2.1");
        for (int guess = 0; guess < 5; guess++) {
            assertEquals(
                    Trouble.BAD_LOGIN,
                    refusal(Login.account("ada", "guess " + guess)).trouble());
        }

        assertTrue(refusal(Login.account("Ada", PASSWORD)).reason().contains("too many failed logins"));
        InetAddress guesser = world.nextAddress;
        world.nextAddress = InetAddress.getByName("192.0.2.2");
        enter(Login.account("Ada", PASSWORD));
        world.nextAddress = guesser;
        world.runFor(Duration.ofSeconds(30));
        enter(Login.account("Ada", PASSWORD));
    }

    @Test
    void guessingAtManyNamesIsThrottledToo() {
        for (int guess = 0; guess < 30; guess++) {
            assertEquals(
                    Trouble.BAD_LOGIN,
                    refusal(Login.account("P" + guess, PASSWORD)).trouble());
        }

        assertTrue(refusal(Login.account("Another", PASSWORD)).reason().contains("too many failed logins"));
    }

    @Test
    void changedPasswordReplacesTheOldOneAndKeepsThePlayerAbleToReconnect() {
        var ada = world.tryJoining(
                Login.newAccount("Ada", PASSWORD), ClientOptions.PLAIN.withReconnect(Reconnect.BRIEFLY));

        assertTrue(failureOf(ada.client.changePassword("not this one", "battery staple"))
                .contains("not the password"));
        await(ada.client.changePassword(PASSWORD, "battery staple")).join();
        ada.client.cut();
        world.runUntil(() -> !ada.heard(ClientEvent.Reconnected.class).isEmpty());

        assertEquals(Trouble.BAD_LOGIN, refusal(Login.account("Ada", PASSWORD)).trouble());
        enter(Login.account("Ada", "battery staple"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void changingThePasswordPutsOutWhoeverElseHadTheOldOne(boolean thiefWaitsInLobby) {
        var thief = world.tryJoining(
                Login.newAccount("Ada", PASSWORD),
                ClientOptions.PLAIN.withLobby(thiefWaitsInLobby).withReconnect(Reconnect.PATIENTLY));
        var ada = world.tryJoining(Login.account("Ada", PASSWORD), ClientOptions.PLAIN.withLobby(!thiefWaitsInLobby));
        await(ada.client.changePassword(PASSWORD, "battery staple")).join();
        await(ada.client.changePassword("battery staple", "and a third")).join();

        assertTrue(thief.awaitEnd().reason().contains("has been changed"));
        assertTrue(ada.isConnected());
    }

    @Test
    void guestInTheLobbyLosesANameThatIsRegisteredMeanwhile() throws Exception {
        var ada = world.tryJoining(Login.guest("Ada"), ClientOptions.PLAIN.withLobby(true));
        var bo = enter(Login.guest("Bo"));
        var account = enter(Login.newAccount("Ada", PASSWORD));
        for (String name : List.of("Ada", "Bo")) {
            database.orders()
                    .place(AdminOrder.OrderKind.RESERVE, ModerationTarget.name(name), "", Duration.ofMinutes(1));
        }
        assertEquals(Trouble.NAME_TAKEN, ada.awaitEnd().trouble());
        world.components.adminOrderPoller.poll();

        assertEquals(Trouble.NAME_TAKEN, bo.awaitEnd().trouble());
        assertTrue(account.isConnected());
    }

    @Test
    void reconnectingNeedsTheServersPasswordButOutlastsAHousematesMistakes() {
        world = Scenario.with(new ServerSetup().password("open sesame"), database);
        var ada = world.tryJoining(
                Login.newAccount("Ada", PASSWORD).withServerPassword("open sesame"),
                ClientOptions.PLAIN.withReconnect(Reconnect.BRIEFLY));
        IntStream.range(0, 5).forEach(guess -> refusal(Login.guest("Bo").withServerPassword("open barley")));
        assertEquals(
                Trouble.THROTTLED,
                refusal(Login.guest("Bo").withServerPassword("open sesame")).trouble());
        ada.client.cut();
        world.runFor(Duration.ofSeconds(1));
        assertEquals(1, ada.heard(ClientEvent.Reconnected.class).size());

        world = world.crashAndRestart(new ServerSetup().password("a new one"), database);
        assertEquals(Trouble.SERVER_PASSWORD, ada.awaitEnd().trouble());
    }

    @Test
    void oneAddressCannotFillTheWorldWithUnitsThatAreAway() throws Exception {
        world = Scenario.with(new ServerSetup().maxConnectionsPerAddress(3), database);
        world.nextAddress = InetAddress.getByName("192.0.2.1");
        IntStream.range(0, 3)
                .forEach(index -> enter(Login.guest("P" + index)).client.cut());

        assertTrue(refusal(Login.guest("Bo")).reason().contains("3 players here already"));
        world.runFor(Duration.ofSeconds(31));
        enter(Login.guest("Bo"));
    }

    @Test
    void guestsAndRegistrationAreSettings() {
        enter(Login.newAccount("Ada", PASSWORD));
        world = Scenario.with(new ServerSetup().guests(false).registration(false), database);

        assertTrue(refusal(Login.guest("Bo")).reason().contains("no guests"));
        assertTrue(refusal(Login.accountOrNew("Bo", PASSWORD)).reason().contains("no new accounts"));
        enter(Login.accountOrNew("Ada", PASSWORD));
    }

    @Test
    void serverPasswordIsAskedOfEveryoneButTheOwner() {
        world = Scenario.with(new ServerSetup().password("open sesame"), database);

        assertEquals(Trouble.SERVER_PASSWORD, refusal(Login.guest("Bo")).trouble());
        assertEquals(
                Trouble.SERVER_PASSWORD,
                refusal(Login.newAccount("Bo", PASSWORD).withServerPassword("open barley"))
                        .trouble());
        assertTrue(refusal(Login.owner("Bo", "")).reason().contains("not this server's key"));
        enter(Login.guest("Bo").withServerPassword("open sesame"));
        enter(Login.owner("Ada", world.components.ownerKey));
    }

    @Test
    void noPasswordOpensALocalPlayersAccount() {
        enter(Login.owner("Ada", world.components.ownerKey));

        assertEquals(Trouble.BAD_LOGIN, refusal(Login.account("Ada", "")).trouble());
    }

    @Test
    void guestKeepsANameFromOtherGuestsButNotFromAnAccountThatTheHostMakes() throws Exception {
        var guest = enter(Login.guest("Ada"));
        assertEquals(Trouble.NAME_TAKEN, refusal(Login.guest("ada")).trouble());

        database.accounts().create("Ada", new PasswordHasher().hash(PASSWORD), null);
        var account = enter(Login.account("Ada", PASSWORD));

        assertEquals(Trouble.NAME_TAKEN, guest.awaitEnd().trouble());
        assertEquals(List.of(account.self()), world.units());
    }

    @Test
    void lobbyShowsWhoIsOnAndNoUnitExistsUntilThePlayerEnters() {
        world = Scenario.with(new ServerSetup().name("The Green"), database);
        var bo = enter(Login.guest("Bo"));
        var ada = world.tryJoining(Login.newAccount("Ada", PASSWORD), ClientOptions.PLAIN.withLobby(true));
        bo.client.cut();
        world.runFor(Duration.ofSeconds(20));

        List<Lobby> shown = ada.heard(ClientEvent.InLobby.class).stream()
                .map(ClientEvent.InLobby::lobby)
                .toList();
        assertEquals(
                new Lobby(
                        "The Green",
                        "Ada",
                        true,
                        List.of(new Lobby.MapEntry("field", Map.of(), 1)),
                        List.of(new Lobby.PlayerEntry("Bo", false))),
                shown.get(0));
        assertEquals(List.of(new Lobby.PlayerEntry("Bo", true)), shown.get(1).members());
        assertEquals(1, world.units().size());
        ada.client.enter();
        world.runUntil(() -> ada.client.view().isPresent());
        assertEquals(2, ada.view().units().size());
    }

    @Test
    void onlyAModeratorKicksAndBansAndNeverAnEqual() throws Exception {
        var ada = enter(Login.newAccount("Ada", PASSWORD));
        var bo = world.tryJoining(Login.guest("Bo"), ClientOptions.PLAIN.withReconnect(Reconnect.PATIENTLY));

        assertTrue(failureOf(ada.client.kick("Bo")).contains("Only moderators"));
        assertTrue(failureOf(bo.client.ban("Ada")).contains("Only moderators"));
        database.accounts().grant(database.accounts().find("Ada").orElseThrow(), Role.MODERATOR);
        assertTrue(failureOf(ada.client.kick("Ada")).contains("no lower than yours"));
        assertTrue(failureOf(ada.client.kick("Cy")).contains("Nobody"));
        await(ada.client.ban("BO")).join();

        assertEquals(new ClientEvent.Closed("Ada has banned you from this server.", Trouble.BANNED), bo.awaitEnd());
        assertEquals(Trouble.BANNED, refusal(Login.guest("Bo")).trouble());
        world.runUntil(() -> world.units().size() == 1);
    }

    @Test
    void operatorsOrderRemovesEveryoneAtAnAddressAndVoidsTheirTickets() throws Exception {
        var ada = enter(Login.guest("Ada"));
        world.nextAddress = InetAddress.getByName("192.0.2.1");
        var bo = enter(Login.guest("Bo"));
        ByteString ticket = RawClient.ticketFor(world, "Cy");
        long order = database.orders()
                .place(
                        AdminOrder.OrderKind.BAN,
                        ModerationTarget.address(world.nextAddress),
                        "Spam",
                        Duration.ofMinutes(1));
        world.components.adminOrderPoller.poll();

        assertTrue(bo.awaitEnd().reason().endsWith("Reason: Spam"));
        assertEquals(Optional.of("Bo"), database.orders().answerTo(order));
        var cy = new RawClient(world);
        cy.send(RawClient.hello(Wire.Hello.Service.GATE).setTicket(ticket));
        cy.closedWith(Wire.Closed.Code.BAD_TICKET);
        assertTrue(ada.isConnected());
    }

    @Test
    void fullServerKeepsThePlacesOfThoseWhoAreAway() {
        world = Scenario.with(new ServerSetup().maxPlayers(1), database);
        enter(Login.newAccount("Ada", PASSWORD)).client.cut();

        assertTrue(refusal(Login.guest("Bo")).reason().contains("full, with 1 players"));
        enter(Login.account("Ada", PASSWORD));
    }

    @Test
    void connectionsAreLimitedInAllAndForEachAddress() throws Exception {
        world = Scenario.with(new ServerSetup().maxConnections(6).maxConnectionsPerAddress(3), database);
        world.nextAddress = InetAddress.getByName("2001:db8::1");
        Stream.generate(world::plugIn).limit(3).forEach(idle -> {});
        world.nextAddress = InetAddress.getByName("2001:db8::2");

        assertTrue(refusal(Login.guest("Bo")).reason().contains("more than 3 connections"));
        world.nextAddress = InetAddress.getLoopbackAddress();
        enter(Login.guest("Ada"));
        assertEquals(
                70 - 4,
                Stream.generate(world::plugIn)
                        .limit(100)
                        .filter(cable -> cable.serverEnd.isOpen())
                        .count());
    }

    private ScenarioPlayer enter(Login login) {
        ScenarioPlayer player = world.tryJoining(login, ClientOptions.PLAIN);
        assertEquals(List.of(), player.heard(ClientEvent.Closed.class));
        return player;
    }

    private ClientEvent.Closed refusal(Login login) {
        ScenarioPlayer player = world.tryJoining(login, ClientOptions.PLAIN);
        assertFalse(player.isConnected());
        return player.awaitEnd();
    }

    private CompletableFuture<Void> await(CompletableFuture<Void> request) {
        world.runUntil(request::isDone);
        return request;
    }

    private String failureOf(CompletableFuture<Void> request) {
        return assertThrows(CompletionException.class, await(request)::join)
                .getCause()
                .getMessage();
    }
}
