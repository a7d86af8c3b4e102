import os, threading, time, uuid, requests, socketio

def follows(card, base):
    return base[0] + card[0] in "A23456789TJQK"

def choose(view, me):
    if me["nertz"]["count"] == 0:
        return {"type": "call"}
    tops = [card for card in (me["nertz"]["top"], me["waste"]["top"]) if card]
    spots = [pile["cards"][-1]["card"] for pile in view["foundations"]]
    for card in tops + [pile[-1] for pile in me["work"] if pile]:
        if card[0] == "A" or any(follows(card, top) and card[1] == top[1] for top in spots):
            return {"type": "play", "card": card}
    for card in tops + [pile[0] for pile in me["work"] if pile]:
        for index, pile in enumerate(me["work"]):
            builds = pile and follows(pile[-1], card) and (card[1] in "DH") != (pile[-1][1] in "DH")
            if builds or (not pile and card in tops):
                return {"type": "move", "card": card, "pile": index}
    stuck = me["stock"]["count"] == 0 and not me["players"][0]["vote"]
    return {"type": "vote", "reset": True} if stuck else {"type": "turn"}

url = os.environ.get("NERTZ_URL", "http://127.0.0.1:3000")
player = {"name": "Python bot", "kind": "bot", "code": os.environ.get("NERTZ_SIGN_UP_CODE", "")}
token = requests.post(f"{url}/v1/players", json=player).json()["token"]
match = requests.post(f"{url}/v1/matches", headers={"Authorization": f"Bearer {token}"}, json={
    "preset": "quick",
    "rules": {"maxHands": 1, "countdownMs": 0},
    "seats": [{"kind": "me"}, {"kind": "bot", "level": "medium", "paceMs": 50}],
}).json()

view, lock = {"seq": 0}, threading.Lock()
def see(message):  # handlers run on threads, so a late one must not bring back an older view
    global view
    with lock:
        view = max(view, message["view"], key=lambda each: each["seq"])

socket = socketio.Client()
socket.on("events", see)
socket.on("probe", lambda message: None)  # the answer measures the link
socket.connect(url, auth={"token": token}, transports=["websocket"])
see(socket.call("join", {"matchId": match["id"], "views": True}))
while view["status"] not in ("finished", "abandoned"):
    if view["status"] == "playing":
        envelope = {"matchId": match["id"], "id": uuid.uuid4().hex, "hand": view["hand"]}
        socket.call("command", {**envelope, **choose(view, view["seats"][0])})
    time.sleep(0.04)
socket.disconnect()
print(f"Match {match['id']}: {view['seats'][0]['total']} to {view['seats'][1]['total']}")
