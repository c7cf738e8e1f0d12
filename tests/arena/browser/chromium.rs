//! Headless Chromium, driven over the pipe of its DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::harness::{Scratch, wait_until};

pub struct Chromium {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    /// Exceptions, dialogs and blocked requests.
    pub troubles: Vec<Value>,
}

impl Chromium {
    pub fn open(scratch: &Scratch, page: &str) -> Self {
        let launch = "exec chromium --headless --no-sandbox --disable-background-networking \
                      --user-data-dir=profile --remote-debugging-pipe 3<&0 4>&1 >/dev/null 2>&1";
        let mut shell = scratch.command("sh");
        shell.args(["-c", launch]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = shell.spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut this = Self { process, replies, session: None, troubles: Vec::new() };
        let target = this.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        this.session = Some(this.call("Target.attachToTarget", attach)["sessionId"].take());
        for domain in ["Runtime", "Page", "Log"] {
            this.call(&format!("{domain}.enable"), json!({}));
        }
        this.resize(1200);
        let url = format!("file://{}", scratch.path(page).display());
        this.call("Page.navigate", json!({ "url": url }));
        this.wait_for("location.protocol == 'file:' && document.readyState == 'complete'");
        this
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut request = json!({ "id": 1, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.process.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes()).unwrap();
        loop {
            let mut message = Vec::new();
            self.replies.read_until(0, &mut message).unwrap();
            assert_eq!(message.pop(), Some(0), "Chromium is missing, or has gone");
            let mut message: Value = serde_json::from_slice(&message).unwrap();
            match message["method"].as_str() {
                None if message["error"].is_null() => return message["result"].take(),
                None | Some("Page.javascriptDialogOpening") => panic!("{message}"),
                Some("Runtime.exceptionThrown" | "Log.entryAdded") => self.troubles.push(message),
                Some(_) => {}
            }
        }
    }

    pub fn eval(&mut self, script: &str) -> Value {
        let request = json!({ "expression": script, "returnByValue": true });
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        wait_until(condition, || self.eval(condition) == true);
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("document.querySelector({selector:?}).textContent"));
        text.as_str().unwrap().to_owned()
    }

    pub fn resize(&mut self, width: u32) {
        let size =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    /// Clicks the middle of an element with the mouse.
    pub fn click(&mut self, selector: &str) {
        let at = self.eval(&format!(
            "{{ const target = document.querySelector({selector:?});
                target.scrollIntoView({{ block: 'center', behavior: 'instant' }});
                const box = target.getBoundingClientRect();
                [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        for (kind, buttons) in [("mousePressed", 1), ("mouseReleased", 0)] {
            let event = json!({
                "type": kind, "x": at[0], "y": at[1],
                "button": "left", "buttons": buttons, "clickCount": 1,
            });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn press(&mut self, key: &str) {
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key }));
    }

    pub fn type_in(&mut self, selector: &str, text: &str) {
        self.click(selector);
        self.call("Input.insertText", json!({ "text": text }));
    }
}

impl Drop for Chromium {
    /// Waiting closes the pipe, at which Chromium exits.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}
